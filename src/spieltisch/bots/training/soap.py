"""The SOAP optimiser (Vyas and others, 2024): Adam along the principal axes of the gradients.

The nets' inputs are strongly correlated, which slows plain Adam down many times over.
"""

import numpy as np

from spieltisch.bots.net import Array, Net

_MOMENTUM = 0.9
_MEMORY = 0.99
_AXES_MEMORY = 0.98
_SURVEY_EVERY = 3
_TURN_EVERY = 60
_TINY = 1e-12


class Soap:
    def __init__(self, net: Net) -> None:
        self.net = net
        self.updates = np.zeros((), np.int64)
        self._layers = [_Layer(*weights.shape) for weights in net.parameters[::2]]

    def arrays(self) -> list[Array]:
        """All that a checkpoint must hold. Writing into them restores it."""
        own = [array for layer in self._layers for array in layer.arrays()]
        return [*self.net.parameters, *own, self.updates]

    def update(self, gradients: list[Array], rate: float) -> None:
        self.updates += 1
        updates = int(self.updates)
        rate *= (1 - _MEMORY**updates) ** 0.5 / (1 - _MOMENTUM**updates)
        rate *= min(updates / _TURN_EVERY, 1)  # The first axes are rough.
        for index, layer in enumerate(self._layers):
            weights, biases = self.net.parameters[2 * index : 2 * index + 2]
            gradient = np.vstack(gradients[2 * index : 2 * index + 2])
            if updates < _TURN_EVERY or updates % _SURVEY_EVERY == 0:
                layer.survey(gradient)
            if updates in (1, 4, 16) or updates % _TURN_EVERY == 0:
                layer.turn()
            step = rate * layer.direction(gradient)
            weights -= step[:-1]
            biases -= step[-1]


class _Layer:
    """Its biases count as one more row of weights. Adam's averages are kept along the axes."""

    def __init__(self, inputs: int, outputs: int) -> None:
        sizes = (inputs + 1, outputs)
        self.mean = np.zeros(sizes, np.float32)
        self.square = np.zeros(sizes, np.float32)
        self.spreads = [np.zeros((size, size), np.float32) for size in sizes]
        self.axes = [np.eye(size, dtype=np.float32) for size in sizes]

    def arrays(self) -> list[Array]:
        return [self.mean, self.square, *self.spreads, *self.axes]

    def survey(self, gradient: Array) -> None:
        for spread, side in zip(self.spreads, (gradient, gradient.T), strict=True):
            # Without `_TINY` the average of an idle weight decays to subnormal floats: slow.
            spread += (1 - _AXES_MEMORY) * (side @ side.T + _TINY**2 - spread)

    def turn(self) -> None:
        axes = [np.ascontiguousarray(np.linalg.eigh(spread)[1]) for spread in self.spreads]
        left, right = (new.T @ old for new, old in zip(axes, self.axes, strict=True))
        self.mean = left @ self.mean @ right.T
        self.square = left**2 @ self.square @ (right**2).T
        self.axes = axes

    def direction(self, gradient: Array) -> Array:
        left, right = self.axes
        turned = left.T @ gradient @ right + _TINY
        self.mean += (1 - _MOMENTUM) * (turned - self.mean)
        self.square += (1 - _MEMORY) * (turned * turned - self.square)
        direction: Array = left @ (self.mean / (np.sqrt(self.square) + 1e-7)) @ right.T
        return direction
