"""Table talk and confessional diaries."""
