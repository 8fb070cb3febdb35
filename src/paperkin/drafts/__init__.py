"""A draft, paragraph by paragraph: what each could cite, and what it may have reused."""
