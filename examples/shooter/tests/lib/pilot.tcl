# A bot that plays the game in the tests. It reads memory to see where things are, and plays by pressing keys.
# A position is the middle of a box, in pixels from the top left corner of the screen.

set THINK_FRAMES 5

# Runs the game for `count` frames, and stops where it reads the keys.
proc step {{count 1}} {
    if {$count > 1} {seconds [expr {($count - 0.5) / 59.92}]}
    wait_for input.read 30
}

# Runs a script every THINK_FRAMES frames, until a condition is true.
proc until {condition {script {}}} {
    for {set frame 0} {![uplevel 1 [list expr $condition]]} {incr frame $::THINK_FRAMES} {
        if {$frame > 150 * 60} {fail "$condition did not come true; the camera is at [word camera.y]"}
        uplevel 1 $script
        step $::THINK_FRAMES
    }
}

proc tap {key} {
    press $key
    step
    release $key
    step
}

# Reading the game's state

proc ship_is {state} {expr {[word [word ship.self]+Actor.state] == [address ship.$state]}}
proc score {} {scan [binary format c* [bytes score.digits 6]] %d}
proc is_there {pattern} {expr {[llength [actors $pattern]] > 0}}

proc ship_place {} {
    set ship [word ship.self]
    list [expr {[word $ship+Actor.x] + 8}] [expr {[signed_word $ship+Actor.y] + 8 - [word camera.y]}]
}

# Returns the x and y of an actor or a shot, its x and y speeds in pixels a frame, and half its size.
proc motion_of {thing} {
    dict with thing {
        list [expr {$x + $width / 2}] [expr {$y + $height / 2 - [word camera.y]}] \
            [expr {$speed_x / 256.0}] [expr {$speed_y / 256.0}] [expr {max($width, $height) / 2}]
    }
}

# Pressing keys

proc await_stage {} {
    wait_for stage.run 60
    step
}

proc start_game {} {
    wait_for input.read 60
    press space
    wait_for stage.play
    release space
    await_stage
}

# Holds the cursor keys for a direction. `across` and `down` are -1, 0 or 1.
proc steer {across down} {
    release left right up down
    press {*}[lindex {left {} right} $across+1] {*}[lindex {up {} down} $down+1]
}

proc steer_to {x y} {
    steer {*}[lmap from [ship_place] to [list $x $y] {expr {abs($to - $from) <= 5 ? 0 : $to < $from ? -1 : 1}}]
}

# Steers towards a prize, or else to a place below the lowest foe. It dodges shots and foes on the way.
proc fly {} {
    lassign [ship_place] ship_x ship_y
    lassign {128 164 -20} goal_x goal_y lowest
    set dangers {}
    foreach actor [actors] {
        set state [dict get $actor state]
        if {[regexp {^ship|bursts} $state]} continue
        lassign [set motion [motion_of $actor]] x y speed_x
        if {$state in {prize.power prize.life}} {
            if {$y < 185} {lassign [list $x [expr {max($y, 110)}] 999] goal_x goal_y lowest}
            continue
        }
        lappend dangers $motion
        if {$state eq "prize.pod" && $y < $ship_y - 24} {
            lassign [list $x 999] goal_x lowest
        } elseif {$y > $lowest && $y < $ship_y - 24} {
            lassign [list [expr {$x + $speed_x * ($ship_y - $y) / 7}] $y] goal_x lowest
        }
    }
    foreach shot [shots gun.*] {lappend dangers [motion_of $shot]}

    # Predict where the shots and foes will be in a few frames, relative to where the ship is now.
    set spots {}
    foreach danger $dangers {
        lassign $danger x y speed_x speed_y size
        if {abs($x - $ship_x) > 70 || abs($y - $ship_y) > 70} continue
        foreach frames {3 6 10 15} {
            lappend spots [expr {$x + $speed_x * $frames - $ship_x}] [expr {$y + $speed_y * $frames - $ship_y}] \
                [expr {$size + 9}] $frames
        }
    }
    set least Inf
    foreach across {0 -1 1} {
        foreach down {0 1 -1} {
            set to_x [expr {$ship_x + 10 * $across}]
            set to_y [expr {$ship_y + 10 * $down}]
            if {($across && abs($to_x - 128) > 118) || ($down > 0 && $to_y > 182)} continue
            set cost [expr {abs($to_x - $goal_x) + abs($to_y - $goal_y) / 2}]
            foreach {x y reach frames} $spots {
                set flown [expr {2 * min($frames, 10)}]
                set depth [expr {$reach - max(abs($x - $across * $flown), abs($y - $down * $flown))}]
                if {$depth > 0} {set cost [expr {$cost + 200 * $depth / $frames}]}
            }
            if {$cost < $least} {lassign [list $cost $across $down] least best_across best_down}
        }
    }
    steer $best_across $best_down
}
