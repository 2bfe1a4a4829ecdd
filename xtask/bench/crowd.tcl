# A crowd of actors that bounce through the level.

# Whether so many actors run for 3,600 frames without a late one.
proc fits {sprite count seed} {
    expr {srand($count + 1000 * $seed)}
    call actor.clear
    call music.play hl songs.theme
    for {set number 0} {$number < $count} {incr number} {
        set actor [dict get [call actor.spawn hl $sprite.[expr {$number ? "foe" : "hero"}]] iy]
        while 1 {
            debug write_block memory $actor [binary format ss [random 240] [random 200]]
            if {[dict get [call box.is_free_at ix $actor de 0] f] & 1} break
        }
        # As `actor.spawn_objects` does.
        set_byte [expr {$actor + [address Actor.ticks]}] [expr {1 + $number % 8}]
        set speeds [lmap axis {x y} {expr {(0x80 + [random 0x100]) * ([random 2] * 2 - 1)}}]
        debug write_block memory [expr {$actor + [address Actor.speed_x]}] [binary format s2 $speeds]
    }
    set watch [whenever input.read {if {[byte is_scrolling] && [word turns] % 4 == 0} keep_on_screen}]
    set is_on_time [is_on_time]
    debug remove_bp $watch
    return $is_on_time
}

# The tall level is the same room many times, so an actor that leaves the screen can come in at its other end.
proc keep_on_screen {} {
    set ROOM 216
    set top [expr {[word camera.y] - 8}]
    for {set slot 0} {$slot < [byte actor.slots]} {incr slot} {
        set at [expr {[address actor.pool] + $slot * [address Actor] + [address Actor.y]}]
        poke16 $at [expr {$top + ([peek16 $at] - $top) % $ROOM}]
    }
}

proc fits_every_seed {sprite count} {
    foreach seed {0 1 2 3 4} {
        if {![fits $sprite $count $seed]} {return 0}
    }
    return 1
}
