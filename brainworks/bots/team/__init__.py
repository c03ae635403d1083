"""Playing in a team: roles, the flags, messages, and regard for teammates."""
