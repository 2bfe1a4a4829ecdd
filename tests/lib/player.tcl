# Plays Ember Isle as a person would: it looks at the game, and presses keys. It never writes to memory.

set ::CELL 16
set ::keys_down {}
set ::fights 1

proc is_talking {} {expr {[word dialog.page] != 0}}
proc hearts {} {byte hero.hearts}
proc is_in {name} {expr {[word level.current] == [address levels.$name]}}

# Lets a frame pass with just these keys down.
proc frame_with {keys} {
    release {*}$::keys_down
    press {*}[set ::keys_down $keys]
    frames 1
}

proc tap {args} {
    foreach keys [list {} {} $args $args {}] {frame_with $keys}
}

proc await_menu {} {
    wait_for menu.pick.wait 60
    frames 1
}

# A disk that cannot be written to gets a notice first.
proc await_play {} {
    frame_with {}
    if {[target] eq "disk" && ![has_drive] && [byte progress.told] == [address save.DONE]} {
        wait_until {[is_talking]} 30
        close_dialog
    }
    wait_for play.run.frame 30
}

# Lets go of the keys, and waits until the camera has kept its place for a few frames.
proc await_still_camera {} {
    set places {}
    play_until {[llength $places] >= 4 && [llength [lsort -unique [lrange $places end-3 end]]] == 1} {
        lappend places [list [word camera.x] [word camera.y]]
        list
    }
}

proc start_game {} {
    await_menu
    tap space
    await_play
}

# Waits until the dialog's page is whole, and gives it.
proc read_page {} {
    frame_with {}
    wait_until {[byte dialog.is_waiting]}
    dialog_text
}

# Turns the page, or takes the answer that the pointer is on.
proc close_dialog {{key space}} {
    read_page
    tap $key
    wait_until {![byte dialog.is_waiting]}
    wait_for input.read
}

# The middle of an actor's box.
proc middle {actor} {
    lassign [bytes $actor 6] x x_high y y_high width height
    list [expr {$x + 256 * $x_high + $width / 2}] [expr {$y + 256 * $y_high + $height / 2}]
}

proc hero_place {} {middle [word hero.self]}

proc hero_cell {} {
    lmap position [hero_place] {expr {$position / $::CELL}}
}

proc foes {} {
    lassign [lmap name {actor.pool Actor Actor.cast actor.FOE actor.COUNT} {address $name}] actor size cast foe count
    set found {}
    for {} {$count > 0} {incr count -1; incr actor $size} {
        if {[peek [expr {$actor + $cast}]] == $foe} {lappend found $actor}
    }
    return $found
}

proc field {actor name} {peek [expr {$actor + [address Actor.$name]}]}

proc find_foe {class} {
    foreach foe [foes] {
        if {[field $foe class] == [address class.$class]} {return $foe}
    }
}

# The key that faces a foe within the sword's reach, if there is one.
proc key_to_strike {} {
    lassign [hero_place] x y
    foreach foe [foes] {
        lassign [middle $foe] foe_x foe_y
        set across [expr {abs($foe_x - $x)}]
        set down [expr {abs($foe_y - $y)}]
        set radius [expr {[field $foe width] / 2}]
        lassign [lsort -integer [list $across $down]] aside ahead
        if {$ahead > 21 + $radius || $aside > 8 + $radius} continue
        if {$across > $down} {return [expr {$foe_x < $x ? "left" : "right"}]}
        return [expr {$foe_y < $y ? "up" : "down"}]
    }
}

proc keys_towards {x y} {
    lassign [hero_place] hero_x hero_y
    set keys {}
    if {abs($x - $hero_x) > 1} {lappend keys [expr {$x < $hero_x ? "left" : "right"}]}
    if {abs($y - $hero_y) > 1} {lappend keys [expr {$y < $hero_y ? "up" : "down"}]}
    return $keys
}

# Plays a frame with some keys, unless there is a dialog to close or a foe to strike.
proc play_frame {keys} {
    if {[is_talking]} {return [close_dialog]}
    if {$::fights && [set key [key_to_strike]] ne ""} {
        set keys [expr {"space" in $::keys_down ? "" : "$key space"}]
    }
    frame_with $keys
}

# Plays until a condition holds. `steer` is a script that gives each frame's keys.
proc play_until {condition steer {limit 20}} {
    set deadline [expr {[machine_info time] + $limit}]
    while {![uplevel 1 [list expr $condition]]} {
        if {[hearts] == 0} {fail "the hero died in cell [hero_cell]"}
        if {[machine_info time] > $deadline} {fail "$condition did not come true; the hero is in cell [hero_cell]"}
        play_frame [uplevel 1 $steer]
    }
}

# Walks through cells, each given as `column,row`.
proc walk {args} {
    foreach cell $args {
        set place [lmap index [split $cell ,] {expr {$index * $::CELL + $::CELL / 2}}]
        play_until {[keys_towards {*}$place] eq ""} {keys_towards {*}$place}
    }
}

# Walks into the next level by the exit in a cell.
proc leave_by {column row} {
    play_until {[byte play.outcome] == [address play.CLEARED]} {
        keys_towards [expr {$column * $::CELL + $::CELL / 2}] [expr {$row * $::CELL}]
    }
    await_play
}

# Cuts the bush in the next cell, and steps into that.
proc cut_through {key column row} {
    play_until {[hero_cell] eq [list $column $row]} {
        set keys [keys_towards [expr {$column * $::CELL + $::CELL / 2}] [expr {$row * $::CELL + $::CELL / 2}]]
        expr {[byte hero.pushes] && "space" ni $::keys_down ? "$key space" : $keys}
    }
}

proc cross_shore {} {
    walk 7,16 19,16 22,16 26,17 27,18
    cut_through down 27 19
    walk 27,21 27,18 26,17 26,5 20,5 8,5 8,3
    leave_by 8 1
}

proc cross_cave {} {
    walk 5,32 5,28 8,27 8,23 12,23 12,24 13,25 13,27 14,27 13,26 12,24 12,23 7,23 7,21 7,18 7,13 2,13 2,12 2,13 8,13
    walk 8,4 7,3
    leave_by 7 1
}

proc climb_tower {} {
    walk 7,19 11,19 11,15 13,15 13,12 13,15 11,15 11,19 7,19 7,12 7,8
}

# Presses on the boss, and fetches the lair's hearts when he runs low.
proc beat_boss {} {
    wait_until {[find_foe BOSS] ne ""}
    set boss [find_foe BOSS]
    set routes {{4,8 1,8 1,9 1,8 4,8} {10,8 13,8 13,9 13,8 10,8}}
    while {[field $boss health] > 0} {
        play_until {[field $boss health] == 0 || ([hearts] <= 3 && [llength $routes])} {keys_towards {*}[middle $boss]} 90
        if {[field $boss health] == 0} break
        set routes [lassign $routes route]
        walk {*}$route
    }
    play_until {[byte boss.phase] == [address boss.BEATEN]} {}
}

proc take_flame {} {
    walk 7,4
    play_until {[byte play.outcome] == [address play.CLEARED]} {list up}
}
