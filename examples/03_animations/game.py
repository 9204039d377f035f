"""Animations by name, which assets.toml lists. The arrows walk, and A spins."""

from tilebeam import GREEN, A, Scene, Sprite


def main(console):
    keys = console.keys
    mouse = Sprite(console.load("mouse"), console.width // 2, console.height // 2)
    scene = Scene(mouse, background=GREEN)
    spinning = False

    for _ in console.frames():
        if keys.pressed(A):
            mouse.play("spin", restart=True)
            spinning = True
        elif spinning:
            spinning = not mouse.finished  # an animation that does not loop comes to an end
        elif keys.dx:
            mouse.play("side")  # asking for the one that is playing changes nothing
            mouse.flip_x = keys.dx < 0
        elif keys.dy:
            mouse.play("down" if keys.dy > 0 else "up")
        else:
            mouse.play("idle")
        mouse.x += 2 * keys.dx
        mouse.y += 2 * keys.dy
        console.show(scene)
