"""Chances, luck and fairness, from very many games played at once. Only this loads numpy."""
