"""Names shapes after their layers, and groups those of one layer."""

from __future__ import annotations

from itertools import groupby

from centina_lab.features.powerpoint.convert.layers import Layers
from centina_lab.features.powerpoint.model import Drawn, Group, Shape, Table


def grouped(drawn: list[Drawn], layers: Layers) -> list[Shape | Table | Group]:
    """Return shapes in the groups of their layers, in the same order.

    PowerPoint lets no placeholder and no table into a group, so the layers around one make none.
    """
    loose = [each for each in drawn if isinstance(each, Table) or each.role]
    dissolved = {0, *(layer for each in loose for layer in layers.lineage(each.layer))}
    for each in drawn:
        each.name = each.name or layers[each.layer]["name"]

    def holders(each: Drawn) -> list[int]:
        outward = layers.lineage(each.layer)
        return [layer for layer in outward[::-1] if layer not in dissolved and layers[layer]["nodeId"]]

    def gather(members: list[tuple[Drawn, list[int]]], depth: int) -> list[Shape | Table | Group]:
        children: list[Shape | Table | Group] = []
        for holder, run in groupby(members, lambda member: member[1][depth : depth + 1]):
            part = list(run)
            if not holder:
                children += [each for each, _ in part]
                continue
            layer = layers[holder[0]]
            inside = gather(part, depth + 1)
            if len(inside) > 1:
                children.append(Group(layer["name"], layer.get("label", ""), inside))
            else:
                if layer["tag"] == "svg":
                    inside[0].name = layer["name"]
                inside[0].description = layer.get("label") or inside[0].description
                children += inside
        return children

    return gather([(each, holders(each)) for each in drawn], 0)
