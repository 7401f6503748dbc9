"""Work for other processes: odds and simulations."""
