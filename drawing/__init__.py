"""Vector shapes, colours and lettering: the one drawing that screen, paper and solids are made from."""
