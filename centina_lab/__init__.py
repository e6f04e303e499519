"""A design canvas made of real DOM that lives in a Jupyter notebook."""
