"""Frames to play, pause and step through, as in the replay and the course's stepper."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from crossword.widgets.components.controls import button
from crossword.widgets.shell.nodes import Node, do, node
from crossword.widgets.shell.screen import Screen, action

_STEPS = {"ArrowLeft": -1, "ArrowRight": 1}
_WIDTH, _HEIGHT = 360, 96
_LEFT, _RIGHT, _TOP, _BOTTOM = 30, 8, 7, 7


@dataclass(frozen=True, kw_only=True)
class Playback(Screen):
    """Frames numbered from 0 to `last`."""

    frame: int = 0
    playing: bool = False

    @property
    def last(self) -> int:
        """The number of the last frame."""
        raise NotImplementedError

    @action
    def go_to(self, frame: int | str) -> Self:
        """Stop at a frame, or at the nearest that there is."""
        return replace(self, frame=max(0, min(self.last, int(frame))), playing=False)

    @action
    def step(self, distance: int) -> Self:
        """Go back or forward."""
        return self.go_to(self.frame + distance)

    @action
    def play_or_pause(self) -> Self:
        """Play from here, or from the start if this is the end; or pause."""
        if self.playing or not self.last:
            return replace(self, playing=False)
        return replace(self.go_to(self.frame % self.last), playing=True)

    @action
    def tick(self, frame: int) -> Self:
        """Go on from this frame. It is named, so that a second view can't double the speed."""
        if not self.playing or frame != self.frame:
            return self
        return replace(self.step(1), playing=frame + 1 < self.last)

    @action
    def press(self, key: str, shift: bool, control: bool) -> Self:
        """A key, wherever the focus is outside the fields."""
        if key in _STEPS:
            return self.step(_STEPS[key])
        if key in ("Home", "End"):
            return self.go_to(0 if key == "Home" else self.last)
        return self.play_or_pause() if key == " " else self


def playback_controls(state: Playback, noun: str) -> Node:
    """Play, Back, Next and a slider."""
    slider = node(
        "input.grows",
        on={"value": str(state.frame), "input": do(Playback.go_to)},
        type="range",
        min=0,
        max=state.last,
        aria_label=noun,
    )
    return node(
        "div.row.playback",
        button("Pause" if state.playing else "Play", do(Playback.play_or_pause), name="Play"),
        button("Back", do(Playback.step, -1), enabled=state.frame, repeats=True),
        button("Next", do(Playback.step, 1), enabled=state.frame < state.last, repeats=True),
        slider,
        node("span.readout", f"{state.frame} of {state.last}"),
    )


def playback_behaviour(state: Playback, milliseconds: int) -> dict[str, Any]:
    """The behaviour of the outermost element: the keys, and a timer while it plays."""
    later = (milliseconds, do(Playback.tick, state.frame)) if state.playing else None
    return {"anyKey": do(Playback.press), "later": later}


def chart(
    title: str,
    series: Sequence[tuple[str, Sequence[float]]],
    frame: int,
    limits: tuple[int, int] | None = None,
) -> Node:
    """A line for each series, with one frame marked. A click goes to the frame beneath it."""
    every = [value for _, values in series for value in values]
    low, high = limits or (int(min(0, *every)), int(max(2, *every)))
    frames = range(len(series[0][1]))
    stride = (_WIDTH - _LEFT - _RIGHT) / max(1, frames[-1])

    def x(step: float) -> float:
        return round(_LEFT + stride * step, 1)

    def y(value: float) -> float:
        return round(_TOP + (_HEIGHT - _TOP - _BOTTOM) * (high - value) / (high - low), 1)

    parts = [node("path.marker", d=f"M{x(frame)} 0V{_HEIGHT}")]
    for level in (low, (low + high) // 2, high):
        parts.append(node("path.level", d=f"M{_LEFT} {y(level)}H{_WIDTH - _RIGHT}"))
        parts.append(node("text", str(level), x=_LEFT - 5, y=y(level) + 3))
    for index, (_, values) in enumerate(series):
        points = " ".join(f"{x(step)},{y(value)}" for step, value in enumerate(values))
        parts.append(node(f"polyline.series-{index}", points=points))
        parts.append(node(f"circle.series-{index}", cx=x(frame), cy=y(values[frame]), r=3.5))
    for step in frames:
        go = {"click": do(Playback.go_to, step), "repeats": True}
        parts.append(node("rect", on=go, x=x(step - 0.5), width=round(stride, 1), height=_HEIGHT))
    legend = (node(f"span.legend.series-{i}", name) for i, (name, _) in enumerate(series))
    now = ", ".join(f"{name} {values[frame]:.0f}" for name, values in series)
    box = f"0 0 {_WIDTH} {_HEIGHT}"
    picture = node("svg", *parts, viewBox=box, role="img", aria_label=f"{title}: {now}")
    return node("div.chart", node("div.row", node("b", title), *legend), picture)
