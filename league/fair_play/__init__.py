"""Reports, what the dealers know of a member, keeping two apart, and evidence of collusion."""
