"""Where raw text stops: finding secrets, and hiding them wherever they appear."""
