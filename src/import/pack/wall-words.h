/* The words by which names tell the pieces of walls, as lists for picture-name.h. */
#pragma once

#define PIENA_WALL_WORDS " wall 墙 "
#define PIENA_FENCE_WORDS " fence railing hedge palisade 栏 篱 "
#define PIENA_OPENING_WORDS " doorway arch archway gateway opening open opened 开 "
#define PIENA_DOOR_WORDS " door gate doorway arch archway gateway 门 "
#define PIENA_WINDOW_WORDS " window 窗 "
#define PIENA_CLOSED_WORDS " closed close shut locked 关 "
#define PIENA_PIECE_WORDS PIENA_WALL_WORDS PIENA_FENCE_WORDS PIENA_DOOR_WORDS PIENA_WINDOW_WORDS
