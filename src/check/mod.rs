//! Baselines and expectations.
