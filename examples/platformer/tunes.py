"""Jingles and effects. A level's music is a property of its map."""

from tilebeam.kit import Tune

WON = Tune("g4 b4 d5 g5:2 e5 g5:4", 133)
LOST = Tune("b4:2 a4:2 g4:2 f#4:2 e4>e3:5", 133)

JUMP = Tune("330>700", 133)
SPRING = Tune("150>500 300>1200:2", 100)
SPARK = Tune("e6 b6:2", 34)
CHIME = Tune("g5 b5 d6 g6:2", 67)
STOMP = Tune("500>150 700", 100)
HURT = Tune("300>80", 267)
