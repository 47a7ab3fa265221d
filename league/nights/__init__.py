"""League nights: sign-up, roll call and the draw."""
