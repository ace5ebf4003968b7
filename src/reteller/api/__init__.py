"""The verbs: each reads its inputs, chooses the domain, and wires the stages."""

import lazy_loader

# They are listed in __init__.pyi, and each is imported on first use.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
