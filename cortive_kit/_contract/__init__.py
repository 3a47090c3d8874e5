"""The contract with plugins and programs: records, replies, errors, settings, the registry."""
