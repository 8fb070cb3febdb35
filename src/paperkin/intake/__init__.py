"""From sources to stored papers: each work once, and every record accounted for."""
