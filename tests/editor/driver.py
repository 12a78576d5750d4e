"""Works the editor with pointer and key events, without a display."""

import time

import pygame
from pygame import Event, Vector2

from app.editor.editor import Editor
from app.editor.kit.keyboard import chord
from app.editor.settings import Settings
from app.editor.shell import Shell
from app.editor.stage.sketch import scene_matrix
from app.editor.stage.viewport import mapped

MOVE, DOWN, UP = pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
HELD = {"shift": pygame.K_LSHIFT, "alt": pygame.K_LALT, "ctrl": pygame.K_LCTRL}


class Driver:
    """A place is a widget's or a hit region's key, or a point in unscaled units. The clock moves only when told to."""

    def __init__(self, size=(1280, 720), **settings):
        self.editor = Editor(Settings(**{"native_dialogs": False, "language": "en", "device": "cpu", **settings}))
        self.ui, self.document, self.now = self.editor.ui, self.editor.document, 0.0
        self.ui.clock = lambda: self.now
        self.shell, self.surface = Shell(self.editor), pygame.Surface(size)
        self.mods = 0
        self.send()

    @property
    def project(self):
        return self.document.project

    @property
    def steps(self):
        return len(self.document.history.past)

    def get(self, path):
        return self.document.get(path)

    def load(self, *nodes, **fields):
        self.document.load(type(self.project)(nodes=nodes, **fields))
        self.select()

    def select(self, *ids):
        self.document.select(ids)
        self.redraw()

    def redraw(self):
        self.ui.invalidate()
        self.send()

    def send(self, *events):
        drawn = self.shell.turn(events, self.surface)
        # Places are found by their keys, so nothing else would notice an element that is drawn elsewhere.
        widgets = (widget for view in self.ui.views if not view.dirty for widget in view.pool.widgets)
        assert [one.placement.key for one in widgets if one.rect.topleft != one.placement.box.topleft] == []
        return drawn

    def wait(self, seconds):
        self.now += seconds
        return self.send()

    def until(self, condition):
        """Let real time pass, for the threads."""
        deadline = time.monotonic() + 240
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.01)
            self.send(*pygame.event.get())

    def picture(self):
        self.until(lambda: self.editor.worker.caught_up)
        self.redraw()
        return self.editor.worker.frame

    def survey(self):
        """Wait until the timeline shows what playing the project finds."""
        if not self.editor.worker._thread.is_alive():
            self.editor.worker.start()
        self.redraw()

        def done():
            self.now += 0.5
            return self.document.surveyed and self.document.surveyed[0] is self.document.scene

        self.until(done)
        self.redraw()

    # Places

    def find(self, key):
        """The view that has a widget or a hit region with this key, and that region. It may be scrolled out of view."""
        views = self.ui.views[::-1]
        found = next(((view, region) for view in views if (region := view.find(key))), None)
        for view in views if found is None else ():
            if not view.focusable:
                view.repaint(everything=True)
                if region := view.find(key):
                    return view, region
        return found

    def rect(self, key):
        """Where it is, after scrolling to it."""
        found = self.find(key)
        assert found, f"nothing shows {key}"
        view, region = found
        return (view.reveal(key) if region.visible != region.rect else region).visible

    def widget(self, key):
        """The pygame_gui element with this key."""
        self.rect(key)
        return self.find(key)[0].pool.by_key[key]

    def at(self, place):
        return Vector2(self.rect(place).center if isinstance(place, str) else place)

    def scene(self, x, y):
        return mapped(scene_matrix(self.editor), (x, y))

    def moment(self, seconds, key="ruler"):
        return Vector2(self.shell.timeline.axis.x(seconds), self.at(key).y)

    # The pointer

    def _pointer(self, place, *kinds, button=1):
        """Events that are sent together are painted once, which is most of a test's time."""
        pos = tuple(self.at(place) * self.ui.scale / self.ui.density)
        return [Event(kind, pos=pos, button=button) for kind in kinds]

    def move(self, place):
        self.send(*self._pointer(place, MOVE))

    def press(self, place, button=1):
        self.send(*self._pointer(place, MOVE, DOWN, button=button))

    def release(self, button=1):
        self.send(*self._pointer(self.ui.pointer.at, UP, button=button))

    def click(self, *places, button=1):
        for place in places:
            self.now += 0.45
            self.send(*self._pointer(place, MOVE, DOWN, UP, button=button))

    def double(self, place):
        place = self.at(place)
        self.click(place)
        self.send(*self._pointer(place, DOWN, UP))

    def drag(self, place, to=None, by=None, button=1, release=True):
        start = self.at(place)
        end = start + by if by is not None else self.at(to)
        self.now += 0.45
        self.send(*self._pointer(start, MOVE, DOWN, button=button), *self._pointer(start.lerp(end, 0.5), MOVE))
        self.send(*self._pointer(end, MOVE, *[UP] * release, button=button))

    def wheel(self, place, turn):
        self.send(*self._pointer(place, MOVE), Event(pygame.MOUSEWHEEL, precise_x=0.0, precise_y=turn))

    def menu(self, place, *labels, button=1):
        self.click(place, button=button)
        self.click(*(f"menu:{label}" for label in labels))

    # The keyboard

    def hold(self, name=""):
        """Hold one modifier, or let go."""
        self.mods = chord(f"{name.capitalize()}+A")[1] if name else 0
        kind = pygame.KEYDOWN if name else pygame.KEYUP
        self.send(Event(kind, key=HELD[name or "shift"], mod=self.mods, unicode=""))

    def key(self, *shortcuts):
        for shortcut in shortcuts:
            self.send(*self.stroke(shortcut))

    def stroke(self, shortcut):
        key, mods = chord(shortcut)
        down = Event(pygame.KEYDOWN, key=key, mod=mods | self.mods, unicode="")
        return down, Event(pygame.KEYUP, key=key, mod=self.mods)

    def type(self, text):
        self.send(Event(pygame.TEXTINPUT, text=text))

    def enter(self, place, text):
        self.now += 0.45
        self.send(*self._pointer(place, MOVE, DOWN, UP), Event(pygame.TEXTINPUT, text=text), *self.stroke("Return"))

    def search(self, text):
        """Opens every section that holds a match."""
        self.shell.inspector.search(text)
        self.redraw()
