"""dlib's rectangles, for scripts that run without dlib."""
import dataclasses


@dataclasses.dataclass
class point:
    """A pixel's place."""
    x: int
    y: int

    def __str__(self) -> str:
        return f"({self.x}, {self.y})"

    def __repr__(self) -> str:
        return f"point{self}"


class rectangle:
    """As dlib.rectangle, it includes all four edges: its width is right - left + 1."""

    def __init__(self, left: int = 0, top: int = 0, right: int = -1, bottom: int = -1) -> None:
        self._edges = (left, top, right, bottom)

    def left(self) -> int:
        return self._edges[0]

    def top(self) -> int:
        return self._edges[1]

    def right(self) -> int:
        return self._edges[2]

    def bottom(self) -> int:
        return self._edges[3]

    def is_empty(self) -> bool:
        return self.left() > self.right() or self.top() > self.bottom()

    def width(self) -> int:
        return 0 if self.is_empty() else self.right() - self.left() + 1

    def height(self) -> int:
        return 0 if self.is_empty() else self.bottom() - self.top() + 1

    def area(self) -> int:
        return self.width() * self.height()

    def tl_corner(self) -> point:
        return point(self.left(), self.top())

    def tr_corner(self) -> point:
        return point(self.right(), self.top())

    def bl_corner(self) -> point:
        return point(self.left(), self.bottom())

    def br_corner(self) -> point:
        return point(self.right(), self.bottom())

    def center(self) -> point:
        """The middle, with halves rounded up."""
        return point((self.left() + self.right() + 1) // 2, (self.top() + self.bottom() + 1) // 2)

    dcenter = center

    def contains(self, x: "int | point | rectangle", y: int | None = None) -> bool:
        """Whether a rectangle, a point, or the pixel at x and y lies inside."""
        if isinstance(x, rectangle):
            return x.is_empty() or self.intersect(x) == x
        if isinstance(x, point):
            return self.contains(x.x, x.y)
        if y is None:
            raise TypeError("contains takes a rectangle, a point, or both x and y")
        return self.left() <= x <= self.right() and self.top() <= y <= self.bottom()

    def intersect(self, other: "rectangle") -> "rectangle":
        return rectangle(max(self.left(), other.left()), max(self.top(), other.top()),
                         min(self.right(), other.right()), min(self.bottom(), other.bottom()))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, rectangle) and self._edges == other._edges

    def __str__(self) -> str:
        return f"[{self.tl_corner()} {self.br_corner()}]"

    def __repr__(self) -> str:
        return f"rectangle({','.join(map(str, self._edges))})"


class rectangles(list[rectangle]):
    """A list that prints as dlib's does."""

    def __repr__(self) -> str:
        return f"rectangles[{', '.join(map(str, self))}]"
