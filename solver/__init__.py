"""What every CP-SAT model here shares: building, search, proof, progress and stopping."""
