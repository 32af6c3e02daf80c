"""What every floor stands on: errors, messages, files, schema checks and typed words."""
