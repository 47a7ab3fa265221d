"""Reading past results and rosters as people keep them, and bringing them into the league."""
