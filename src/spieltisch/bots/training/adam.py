"""The Adam optimiser (Kingma and Ba, 2015)."""

import numpy as np

from spieltisch.bots.net import Array, Net

_MOMENTUM = 0.9
_MEMORY = 0.999
_TINY = 1e-12


class Adam:
    def __init__(self, net: Net) -> None:
        self.net = net
        self.updates = np.zeros((), np.int64)
        self.means = [np.zeros_like(each) for each in net.parameters]
        self.squares = [np.zeros_like(each) for each in net.parameters]

    def arrays(self) -> list[Array]:
        """All that a checkpoint must hold. Writing into them restores it."""
        return [*self.net.parameters, *self.means, *self.squares, self.updates]

    def update(self, gradients: list[Array], rate: float) -> None:
        self.updates += 1
        updates = int(self.updates)
        rate *= (1 - _MEMORY**updates) ** 0.5 / (1 - _MOMENTUM**updates)
        for parameter, mean, square, gradient in zip(
            self.net.parameters, self.means, self.squares, gradients, strict=True
        ):
            # Without it the averages of an idle weight decay to subnormal floats, which are slow.
            gradient = gradient + _TINY
            mean += (1 - _MOMENTUM) * (gradient - mean)
            square += (1 - _MEMORY) * (gradient * gradient - square)
            parameter -= rate * mean / (np.sqrt(square) + 1e-8)
