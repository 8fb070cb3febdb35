"""The list of similar papers that journals put on their own pages."""
