from tests.contract.helpers import any_rules

__all__ = ["any_rules"]
