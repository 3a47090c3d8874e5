"""Read-only access to libraries in Cortive's schema. Text that comes from here is raw."""
