"""tidymodels: rsample's splits, parsnip's fits, yardstick's metrics, and workflows of them."""
