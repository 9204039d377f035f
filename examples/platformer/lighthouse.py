"""The title and the ending: one place, before and after the lamp is lit."""

from digits import make_digits, show_digits

from tilebeam import Scene, Sprite, Sprites


def visit(game, level, best):
    console = game.console
    start, lamp = level.find("start"), level.find("lamp")
    fox = Sprite(game.fox_art, start.x, start.y)
    glint = Sprite(game.glint_art)
    level["Objects"].sprites += [glint, fox]
    words, light = Sprites(parallax=0), []
    # The tower stands near the right edge. On a low screen the words go beside it, not above.
    scene = Scene(level, words)
    scene.camera.x, scene.camera.y = lamp.x - console.width * 5 // 6, lamp.y - 32
    middle, top = (console.width * 3 // 8, 4) if console.height < 200 else (console.width // 2, 22)

    def write(name, y, number=None):
        art = console.load(name)
        width = art.width if number is None else art.width + 32
        sprite = Sprite(art, max(middle - width // 2, 0), top + y)
        words.sprites.append(sprite)
        if number is not None:
            digits = make_digits(game.hud_art, sprite.x + width, sprite.y)
            show_digits(digits, number)
            words.sprites += digits
        return sprite

    if game.won:
        write("words/ending", 0)
        write("words/score", 42 if top == 4 else 16, game.score)
        write("words/best", 54 if top == 4 else 28, best)
        light = [Sprite(console.load(name), lamp.x, lamp.y) for name in ("beam", "lamp")]
        light[1].play("lit")
    else:
        write("logo", 0)
        prompt = write("words/press", 33)
        write("words/best", 46, best)

    for step in console.frames():
        # A glint plays about the fox's tail. In the ending it climbs to the lamp, in 60 steps.
        climbed = min(step, 60) if light else 0
        glint.x = fox.x - 9 + (lamp.x - fox.x + 9) * climbed // 60
        glint.y = fox.y - 15 + (lamp.y - fox.y + 15) * climbed // 60
        fox.frame = step // 15 % 2
        glint.frame = step // 4 % 4
        if light:
            if step == 60:
                level["Objects"].sprites += light
                scene.camera.shake(2, 12)
            words.visible = step > 75
            light[0].flip_x = step % 60 < 45
        else:
            prompt.visible = step % 32 < 24
        console.show(scene)
        # The ending waits, since the player may still be pressing jump.
        if (step > 120 or not light) and game.controls.confirmed():
            return
