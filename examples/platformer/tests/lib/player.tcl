# A bot that plays the game in the tests. It reads memory to see where things are, and plays by pressing keys.
# An `x` is the middle of a box, in pixels. A `floor` is the row of the cells that the robot stands on, as in Tiled.

# Runs the game until it next reads the keys.
proc step {{count 1}} {
    for {} {$count > 0} {incr count -1} {wait_for input.read}
}

# Runs a script before each frame, until a condition is true.
proc until {condition {script {}}} {
    for {set frame 0} {![uplevel 1 [list expr $condition]]} {incr frame} {
        if {$frame == 1500} {fail "$condition did not come true; the robot is at x [x_of [robot]], floor [floor]"}
        uplevel 1 $script
        step
    }
}

proc tap {key} {
    press $key
    step
    release $key
}

# Reading the game's state

proc robot {} {word robot.self}
proc byte_of {actor field} {byte $actor+Actor.$field}
proc word_of {actor field} {word $actor+Actor.$field}
proc x_of {actor} {expr {[word_of $actor x] + [byte_of $actor width] / 2}}
proc feet_of {actor} {expr {[word_of $actor y] + [byte_of $actor height]}}
proc is_in {actor state} {expr {[word_of $actor state] == [address $state]}}
proc gap_to {actor} {expr {abs([x_of $actor] - [x_of [robot]])}}
proc floor {} {expr {[feet_of [robot]] / 16.0}}
proc is_standing {} {expr {[byte_of [robot] hits] & [address box.HIT_DOWN]}}
proc is_climbing {} {expr {[byte_of [robot] hits] & [address body.CLIMBING]}}

proc is_kind {kind column row} {expr {[kind_at [expr {$column * 16}] [expr {$row * 16}]] eq $kind}}

proc all {class} {
    set found {}
    for {set slot 0} {$slot < [byte actor.slots]} {incr slot} {
        set actor [expr {[address actor.pool] + $slot * [address Actor]}]
        if {[byte_of $actor class] == [address class.$class]} {lappend found $actor}
    }
    return $found
}

proc nearest {class} {
    set by_distance [lmap actor [all $class] {
        list $actor [expr {[gap_to $actor] + 4 * abs([feet_of $actor] - [feet_of [robot]])}]
    }]
    lindex [lsort -integer -index 1 $by_distance] 0 0
}

# Tells whether it is time to jump over a foe that is ahead.
proc is_foe_ahead {} {
    set x [x_of [robot]]
    for {set slot 1} {$slot < [byte actor.slots]} {incr slot} {
        set actor [expr {[address actor.pool] + $slot * [address Actor]}]
        if {[byte_of $actor cast] != [address actor.FOE] || [is_in $actor beetle.lies]} continue
        set ahead [expr {[x_of $actor] - $x}]
        if {$ahead > 0 && $ahead < 40 && abs([feet_of $actor] - [feet_of [robot]]) < 28} {return 1}
    }
    return 0
}

# Pressing keys

proc start_game {} {
    wait_for input.read 60
    tap space
    wait_for stage.run 30
    until {[is_standing]}
}

# Holds left or right to move towards an x. It releases the key early enough to stop there.
proc steer {x} {
    set speed [expr {(([word_of [robot] speed_x] ^ 0x8000) - 0x8000) / 256.0}]
    set way [expr {$x - [x_of [robot]] - 2 * $speed * abs($speed)}]
    release left right
    if {$way > 1} {press right} elseif {$way < -1} {press left}
}

proc walk_to {x} {
    until {abs([x_of [robot]] - $x) <= 2 && [word_of [robot] speed_x] == 0 && [is_standing]} {steer $x}
    release left right
}

# Runs right to an x, and jumps over the foes on the way.
proc run_to {x} {
    press right
    until {[x_of [robot]] >= $x} {
        if {[is_standing] && [is_foe_ahead]} jump
    }
}

proc jump {} {
    press space
    until {![is_standing]}
    until {[is_standing]}
    release space
}

proc jump_to {x floor} {
    press space
    until {![is_standing]} {steer $x}
    until {[is_standing]} {steer $x}
    release space
    step
    walk_to $x
    expect_eq [floor] $floor "the floor after a jump to $x"
}

proc climb {key floor} {
    press $key
    until {[is_climbing]}
    until {![is_climbing]}
    release $key
    until {[is_standing]}
    expect_eq [floor] $floor "the floor after a ladder"
}

# Stomps on the nearest beetle, and returns its address.
proc stun {} {
    set beetle [nearest BEETLE]
    until {[gap_to $beetle] < 36} {steer [x_of $beetle]}
    press space
    until {[is_in $beetle beetle.lies]} {steer [x_of $beetle]}
    release space left right
    until {[is_standing]}
    return $beetle
}

proc lift {beetle} {
    until {[is_in $beetle beetle.lies]}
    walk_to [x_of $beetle]
    tap m
    expect {[is_in $beetle beetle.is_carried]}
}

proc throw {direction} {
    tap $direction
    tap m
}

# Waits for the nearest spiker to come within reach, and throws the carried beetle at it.
proc beat_spiker {direction} {
    set spiker [nearest SPIKER]
    until {[gap_to $spiker] < 48} {steer [x_of $spiker]}
    release left right
    step
    throw $direction
    until {[word_of $spiker state] == 0}
}

# The steps that a route is made of (see route.tcl)

# Jumps over a pit that starts at an x.
proc leap {x} {
    run_to [expr {$x - 4}]
    step
    jump
}

# Rides a lift (a moving platform) across a pit.
proc ferry {from to} {
    run_to [expr {$from - 24}]
    walk_to [expr {$from - 8}]
    set lift [nearest LIFT]
    until {[word_of $lift x] < $from + 4}
    until {[x_of [robot]] > $from + 12} {steer [x_of $lift]}
    release left right
    until {[x_of $lift] > $to - 20}
    run_to [expr {$to + 4}]
}

# Rides a lift up a wall that is at an x.
proc hoist {x floor} {
    run_to [expr {$x - 40}]
    walk_to [expr {$x - 10}]
    until {[floor] <= $floor}
    run_to [expr {$x + 8}]
}

proc ladder {x floor} {
    run_to [expr {$x - 16}]
    walk_to $x
    climb up $floor
}

# Stuns the beetle in front of a gate, and throws it at the gate.
proc pass_gate {column row} {
    run_to [expr {16 * $column - 140}]
    release right
    lift [stun]
    walk_to [expr {16 * $column - 36}]
    throw right
    until {![is_kind GATE $column $row]}
}

# Runs to the exit, and waits until the stage is over.
proc leave {} {
    run_to [expr {[word level.width] - 40}]
    until {[is_in [robot] robot.cheers]}
    release right
    wait_for page.fade_out
}

# Teleports the robot to an x: it moves the checkpoint there, and makes the robot respawn.
proc skip_to {x {floor 10}} {
    set_word stage.sign_x [expr {$x - [byte_of [robot] width] / 2}]
    set_word stage.sign_y [expr {$floor * 16 - [byte_of [robot] height]}]
    set LOST 2
    set_byte stage.outcome $LOST
    set_byte lives [expr {[byte lives] + 1}]
    wait_for stage.run
    until {[is_standing]}
}
