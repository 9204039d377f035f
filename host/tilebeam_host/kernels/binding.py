"""Points the renderer at a cache's slots. These touch few words, so they are the core's."""

from tilebeam.kernels import binding as plain

follow = plain.follow
survey_paged = plain.survey_paged
draw_paged = plain.draw_paged
relook = plain.relook
bind_tiles = plain.bind_tiles
draw_singly = plain.draw_singly
