"""Notices by web push."""
