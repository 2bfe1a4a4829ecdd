/* The lifts (moving platforms). Each goes back and forth along a polyline in the map. */

#include "game.h"

#define SPEED 0xC0

const State ferry_moves = STATE(sprites_lift_still, actor_NONE, NULL, NULL);

void ferry_start(Actor *self, const Record *record)
{
    path_start_there(self, record->route);
    lift_start(self, SPEED);
}

/* Hurts the robot if a lift crushes it against the ceiling. */
void ferry_crushes(Actor *rider, Actor *lift)
{
    if (rider->state == &robot_plays)
        robot_hurt();
}
