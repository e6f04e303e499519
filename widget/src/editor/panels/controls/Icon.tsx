import aLargeSmall from "lucide-static/icons/a-large-small.svg";
import alignCenterHorizontal from "lucide-static/icons/align-center-horizontal.svg";
import alignCenterVertical from "lucide-static/icons/align-center-vertical.svg";
import alignEndHorizontal from "lucide-static/icons/align-end-horizontal.svg";
import alignEndVertical from "lucide-static/icons/align-end-vertical.svg";
import alignHorizontalDistributeCenter from "lucide-static/icons/align-horizontal-distribute-center.svg";
import alignStartHorizontal from "lucide-static/icons/align-start-horizontal.svg";
import alignStartVertical from "lucide-static/icons/align-start-vertical.svg";
import alignVerticalDistributeCenter from "lucide-static/icons/align-vertical-distribute-center.svg";
import arrowDown from "lucide-static/icons/arrow-down.svg";
import arrowLeft from "lucide-static/icons/arrow-left.svg";
import arrowLeftRight from "lucide-static/icons/arrow-left-right.svg";
import arrowRight from "lucide-static/icons/arrow-right.svg";
import arrowUp from "lucide-static/icons/arrow-up.svg";
import blend from "lucide-static/icons/blend.svg";
import bot from "lucide-static/icons/bot.svg";
import check from "lucide-static/icons/check.svg";
import chevronDown from "lucide-static/icons/chevron-down.svg";
import chevronRight from "lucide-static/icons/chevron-right.svg";
import circleAlert from "lucide-static/icons/circle-alert.svg";
import circleCheck from "lucide-static/icons/circle-check.svg";
import clapperboard from "lucide-static/icons/clapperboard.svg";
import columns3 from "lucide-static/icons/columns-3.svg";
import component from "lucide-static/icons/component.svg";
import copy from "lucide-static/icons/copy.svg";
import diamond from "lucide-static/icons/diamond.svg";
import download from "lucide-static/icons/download.svg";
import ellipsis from "lucide-static/icons/ellipsis.svg";
import eye from "lucide-static/icons/eye.svg";
import eyeOff from "lucide-static/icons/eye-off.svg";
import frame from "lucide-static/icons/frame.svg";
import gitBranch from "lucide-static/icons/git-branch.svg";
import group from "lucide-static/icons/group.svg";
import hand from "lucide-static/icons/hand.svg";
import image from "lucide-static/icons/image.svg";
import info from "lucide-static/icons/info.svg";
import italic from "lucide-static/icons/italic.svg";
import keyboard from "lucide-static/icons/keyboard.svg";
import languages from "lucide-static/icons/languages.svg";
import layoutGrid from "lucide-static/icons/layout-grid.svg";
import layoutTemplate from "lucide-static/icons/layout-template.svg";
import link2 from "lucide-static/icons/link-2.svg";
import list from "lucide-static/icons/list.svg";
import loaderCircle from "lucide-static/icons/loader-circle.svg";
import locate from "lucide-static/icons/locate.svg";
import lock from "lucide-static/icons/lock.svg";
import lockOpen from "lucide-static/icons/lock-open.svg";
import maximize2 from "lucide-static/icons/maximize-2.svg";
import menu from "lucide-static/icons/menu.svg";
import messageSquare from "lucide-static/icons/message-square.svg";
import minimize2 from "lucide-static/icons/minimize-2.svg";
import minus from "lucide-static/icons/minus.svg";
import mousePointer2 from "lucide-static/icons/mouse-pointer-2.svg";
import panelLeft from "lucide-static/icons/panel-left.svg";
import panelRight from "lucide-static/icons/panel-right.svg";
import pause from "lucide-static/icons/pause.svg";
import pencil from "lucide-static/icons/pencil.svg";
import pipette from "lucide-static/icons/pipette.svg";
import play from "lucide-static/icons/play.svg";
import plus from "lucide-static/icons/plus.svg";
import redo2 from "lucide-static/icons/redo-2.svg";
import refreshCw from "lucide-static/icons/refresh-cw.svg";
import rotateCcw from "lucide-static/icons/rotate-ccw.svg";
import rotateCw from "lucide-static/icons/rotate-cw.svg";
import rows3 from "lucide-static/icons/rows-3.svg";
import scan from "lucide-static/icons/scan.svg";
import search from "lucide-static/icons/search.svg";
import shapes from "lucide-static/icons/shapes.svg";
import slidersHorizontal from "lucide-static/icons/sliders-horizontal.svg";
import smartphone from "lucide-static/icons/smartphone.svg";
import sparkles from "lucide-static/icons/sparkles.svg";
import spline from "lucide-static/icons/spline.svg";
import square from "lucide-static/icons/square.svg";
import squareDashed from "lucide-static/icons/square-dashed.svg";
import squareRoundCorner from "lucide-static/icons/square-round-corner.svg";
import strikethrough from "lucide-static/icons/strikethrough.svg";
import textAlignCenter from "lucide-static/icons/text-align-center.svg";
import textAlignEnd from "lucide-static/icons/text-align-end.svg";
import textAlignJustify from "lucide-static/icons/text-align-justify.svg";
import textAlignStart from "lucide-static/icons/text-align-start.svg";
import textWrap from "lucide-static/icons/text-wrap.svg";
import toggleLeft from "lucide-static/icons/toggle-left.svg";
import trash2 from "lucide-static/icons/trash-2.svg";
import triangleAlert from "lucide-static/icons/triangle-alert.svg";
import type from "lucide-static/icons/type.svg";
import underline from "lucide-static/icons/underline.svg";
import undo2 from "lucide-static/icons/undo-2.svg";
import unfoldHorizontal from "lucide-static/icons/unfold-horizontal.svg";
import unfoldVertical from "lucide-static/icons/unfold-vertical.svg";
import unlink from "lucide-static/icons/unlink.svg";
import video from "lucide-static/icons/video.svg";
import wandSparkles from "lucide-static/icons/wand-sparkles.svg";
import x from "lucide-static/icons/x.svg";

const icons = {
  aLargeSmall,
  alignCenterHorizontal,
  alignCenterVertical,
  alignEndHorizontal,
  alignEndVertical,
  alignHorizontalDistributeCenter,
  alignStartHorizontal,
  alignStartVertical,
  alignVerticalDistributeCenter,
  arrowDown,
  arrowLeft,
  arrowLeftRight,
  arrowRight,
  arrowUp,
  blend,
  bot,
  check,
  chevronDown,
  chevronRight,
  circleAlert,
  columns3,
  component,
  copy,
  download,
  ellipsis,
  eye,
  eyeOff,
  frame,
  gitBranch,
  group,
  hand,
  image,
  italic,
  keyboard,
  layoutGrid,
  link2,
  loaderCircle,
  lock,
  lockOpen,
  maximize2,
  menu,
  messageSquare,
  minimize2,
  minus,
  mousePointer2,
  panelLeft,
  panelRight,
  pipette,
  plus,
  redo2,
  rotateCw,
  rows3,
  scan,
  search,
  shapes,
  slidersHorizontal,
  sparkles,
  spline,
  square,
  squareRoundCorner,
  strikethrough,
  textAlignCenter,
  textAlignEnd,
  textAlignJustify,
  textAlignStart,
  textWrap,
  triangleAlert,
  type,
  underline,
  undo2,
  unfoldHorizontal,
  unfoldVertical,
  video,
  diamond,
  info,
  refreshCw,
  unlink,
  rotateCcw,
  wandSparkles,
  trash2,
  circleCheck,
  locate,
  layoutTemplate,
  smartphone,
  pause,
  play,
  languages,
  clapperboard,
  list,
  pencil,
  squareDashed,
  toggleLeft,
  x,
};

export type IconName = keyof typeof icons;

/** An icon from Lucide, which screen readers skip. */
export function Icon({ name }: { name: IconName }) {
  return <span class="icon" data-icon={name} aria-hidden="true" dangerouslySetInnerHTML={{ __html: icons[name] }} />;
}
