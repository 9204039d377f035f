"""Everything that moves, drawn as one sprite list."""

from tilebeam import UP, A
from tilebeam.canvas.sprite_list import SpriteList

STAR_COLORS = (1, 2, 3)  # from far and slow to near and fast
SHOT_COLOR = 9
SHIELD_STEPS = 60


class Thing:
    def __init__(self):
        self.x = self.y = self.dx = self.age = 0
        self.alive = False


def things(count):
    return [Thing() for _ in range(count)]


def launch(pool, x, y, dx=0):
    for thing in pool:
        if not thing.alive:
            thing.x, thing.y, thing.dx = x, y, dx
            thing.age = 0
            thing.alive = True
            return


def near(a, b, reach):
    return abs(a.x - b.x) < reach and abs(a.y - b.y) < reach


class Field:
    def __init__(self, console, screen, area):
        _, self.top, self.width, height = area
        self.bottom = self.top + height
        self.sprites = SpriteList(screen, *area, capacity=48)
        self.ship_art = console.load("ship")
        self.enemy_art = console.load("drone"), console.load("saucer")
        self.bolt_art = console.load("bolt")
        self.blast_art = console.load("blast")
        self.shield_art = console.load("shield")
        self.seed = 16
        stars = range(min(24, self.width * height // 1500))
        self.star_x = [self.random(self.width) for _ in stars]
        self.star_y = [self.top + self.random(height) for _ in stars]
        self.enemies, self.shots = things(8), things(6)
        self.bolts, self.blasts = things(6), things(3)
        self.ship = Thing()
        self.restart()

    def random(self, limit):
        self.seed = (self.seed * 75 + 74) % 65537
        return self.seed % limit

    def restart(self):
        for thing in self.enemies + self.shots + self.bolts + self.blasts:
            thing.alive = False
        self.ship.x, self.ship.y = self.width // 2, self.bottom - 14
        self.score, self.lives = 0, 3
        self.shield = SHIELD_STEPS

    def update(self, keys, step):
        """Move everything one step. True if the ship was hit."""
        ship = self.ship
        ship.x = max(8, min(ship.x + 4 * keys.dx, self.width - 8))
        if keys.held(A | UP) and step % 5 == 0:
            launch(self.shots, ship.x, ship.y - 12)
        if step % max(8, 20 - self.score // 500) == 0:
            launch(self.enemies, self.random(self.width), self.top - 8, 2 - (step & 4))
        for i in range(len(self.star_y)):
            self.star_y[i] += 1 + i % 3
            if self.star_y[i] >= self.bottom:
                self.star_x[i], self.star_y[i] = self.random(self.width), self.top
        self.move(self.shots, -8)
        self.move(self.bolts, 3)
        self.move(self.enemies, 1)
        self.move(self.blasts, 0, lifetime=12)
        for enemy in self.enemies:
            if enemy.alive:
                self.fight(enemy)
        self.shield = max(0, self.shield - 1)
        if self.shield or not (self.strikes(self.bolts, 7) or self.strikes(self.enemies, 12)):
            return False
        launch(self.blasts, ship.x, ship.y)
        self.lives -= 1
        self.shield = SHIELD_STEPS
        return True

    def move(self, pool, dy, lifetime=1000):
        for thing in pool:
            if thing.alive:
                thing.x += thing.dx
                thing.y += dy
                thing.age += 1
                thing.alive = self.top - 12 < thing.y < self.bottom + 8 and thing.age < lifetime

    def fight(self, enemy):
        if enemy.x < 8 or enemy.x > self.width - 8:
            enemy.dx = 2 if enemy.x < 8 else -2
        if enemy.age % 70 == 30:
            launch(self.bolts, enemy.x, enemy.y, max(-2, min((self.ship.x - enemy.x) // 48, 2)))
        for shot in self.shots:
            if shot.alive and near(shot, enemy, 10):
                shot.alive = enemy.alive = False
                launch(self.blasts, enemy.x, enemy.y)
                self.score += 50
                return

    def strikes(self, pool, reach):
        for thing in pool:
            if thing.alive and near(thing, self.ship, reach):
                thing.alive = False
                return True
        return False

    def draw(self, step):
        sprites = self.sprites
        sprites.begin()
        for i in range(len(self.star_y)):
            sprites.add_rect(self.star_x[i], self.star_y[i], 2, 1 + i % 3, STAR_COLORS[i % 3])
        for i in range(len(self.enemies)):
            enemy = self.enemies[i]
            if enemy.alive:
                sprites.add(self.enemy_art[i & 1], enemy.x, enemy.y, step >> 3 & 1)
        for shot in self.shots:
            if shot.alive:
                sprites.add_rect(shot.x, shot.y, 2, 6, SHOT_COLOR)
        for bolt in self.bolts:
            if bolt.alive:
                sprites.add(self.bolt_art, bolt.x, bolt.y)
        if self.lives:
            sprites.add(self.ship_art, self.ship.x, self.ship.y, step >> 1 & 1)
            if self.shield:
                sprites.add(self.shield_art, self.ship.x, self.ship.y)
        # Decoration comes last, as that is what a full list drops.
        for blast in self.blasts:
            if blast.alive:
                sprites.add(self.blast_art, blast.x, blast.y, blast.age // 3)
        sprites.draw()
