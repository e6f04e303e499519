"""A bundled design system: variables, shared styles and components that a first design can be built from."""
