"""The league's own home: its looks, pages and news, and its first dealer's welcome."""
