# Calls `msxkit::fault` when a game passes a limit of the runtime that the build cannot see.

proc msxkit::class_at {record} {
    foreach {name number} [array get ::msxkit::symbols class.*] {
        if {$number == [byte $record+field.CLASS]} {return [string range $name 6 end]}
    }
}

proc msxkit::on_lost_object {why} {
    set at [reg ix]
    fault "the object of the class [class_at $at] at ([signed_word $at+field.X], [signed_word $at+field.Y]) has no actor: $why"
}

# The frames and animations of levels' sprites that are not in memory, by the bytes of a register pair that names them.
# No two of them have one address, even where their levels take turns.
proc msxkit::note_absent_sprites {level} {
    array unset ::msxkit::absent_sprites
    set start [expr {[address memory.PROGRAM_LIMIT] - [address text.BYTES+sprite.LEVEL_BYTES]}]
    foreach label [lsort [array names ::msxkit::symbols sprites.*]] {
        set sprite [lindex [split $label .] 1]
        if {$::msxkit::symbols($label) < $start || [string match *.frames $label] || [has levels.$level.sprite.$sprite]} continue
        set ::msxkit::absent_sprites([binary format S $::msxkit::symbols($label)]) [list $sprite $label $level]
    }
}

proc msxkit::require_loaded {pair} {
    if {![info exists ::msxkit::absent_sprites($pair)]} return
    lassign $::msxkit::absent_sprites($pair) sprite label level
    set place [expr {$level eq "" ? "before any level is loaded" : "in the level `$level`"}]
    fault "`$label` is used $place, where the sprite `$sprite` is not in memory; see its `levels` in msxkit.toml"
}

# The condition is tested for every sprite that is drawn, so it calls no procedure.
proc msxkit::watch_level_sprites {} {
    note_absent_sprites [expr {$::msxkit::is_running ? [current_level] : ""}]
    at sprite.load_level {msxkit::note_absent_sprites [current_level]}
    at shot.add_kind {msxkit::require_loaded [binary format S [word [reg iy]]]}
    set hl {[debug read_block {CPU regs} 6 2]}
    foreach place {sprite.draw actor.animate} {
        if {![has $place]} continue
        set condition "\[info exists ::msxkit::absent_sprites($hl)\] && \$::msxkit::is_running && \[msxkit::is_in_ram [address $place]\]"
        remember [list debug remove_bp [debug set_bp [address $place] $condition "msxkit::guarded msxkit::require_loaded $hl"]]
    }
}

# DE is the next frame of the kind at IY.
proc msxkit::require_small_shot {} {
    lassign [bytes [reg de]+sprite.BOX_SIZE 9] width height - - y x - - after
    lassign [list [expr {[address sprite.REACH_LEFT] - $x}] [expr {[address sprite.REACH_UP] - $y}]] left top
    set none [address sprite.NO_MORE]
    if {[reg a] != [address actor.NEW_BOX] && $y != $none && $after == $none && min($left, $top) >= 0 && max($left + $width, $top + $height) <= 16} return
    fault "a frame of the shot `[label_at [reg iy]]` is not one hardware sprite; give it `layers = 1` and at most 16x16, or make it an actor"
}

proc msxkit::require_path {} {
    set count [word [word level.paths]]
    if {[reg a] < 1 || [reg a] > $count} {fault "there is no path [reg a]: the level `[current_level]` has $count, counted from 1"}
}

proc msxkit::require_whole_rings {} {
    lassign [list [signed_word scroll.loop_length] [signed_word scroll.goal] [byte scroll.axis]] length goal is_down
    lassign [expr {$is_down ? {256 level.height} : {512 level.width}}] ring size
    if {$length % $ring} {fault "the camera's loop is [expr {abs($length)}] pixels long, which is not a multiple of $ring"}
    set MARGIN 32
    if {$length > 0 && $goal < $MARGIN || $length < 0 && $goal - $MARGIN + ($is_down ? 256 : 320) > [word $size]} {
        fault "the camera's loop ends at $goal, too near the level's edge for what comes next to be drawn"
    }
}

proc msxkit::require_box_in_reach {} {
    set offset [byte [reg ix]+Actor.touch_x]
    set mirrored [expr {[byte [reg ix]+Actor.width] - ($offset < 192 ? $offset : $offset - 256) - [byte [reg ix]+Actor.touch_width]}]
    if {$mirrored < -64 || $mirrored > 191} {fault "mirrored, this ANIM_BOX would start at $mirrored, and a box starts from -64 to 191"}
}

# With `fast_states`, each unrolled turn must suit its actor's state and cast. It is looked at when either is new.
proc msxkit::require_aimed_turns {pool format} {
    binary scan [debug read_block memory {*}$pool] $format {*}$::msxkit::state_fields
    set fields [lmap field $::msxkit::state_fields {set $field}]
    if {$fields eq $::msxkit::aimed_fields} return
    set at [lindex $pool 0]
    foreach {state cast} $fields {aimed_state aimed_cast} $::msxkit::aimed_fields {
        if {$state ne $aimed_state && ![is_turn_aimed $at $state]} {
            set now [expr {$state ? "`[label_at $state]`" : 0}]
            fault "an actor's `state` was set to $now directly, and `fast_states` is on; use `actor.set_state` or `actor.remove`"
        }
        if {$state && $cast ne $aimed_cast && ![does_turn_suit $at $cast]} {
            fault "an actor's `cast` was set to $cast directly, and `fast_states` is on; use a state with that cast"
        }
        incr at [address Actor]
    }
    set ::msxkit::aimed_fields $fields
}

proc msxkit::turn_of {actor} {word actor.turns+[expr {($actor - [address actor.pool]) / [address Actor] * 2}]}

proc msxkit::does_turn_suit {actor cast} {
    expr {([byte [turn_of $actor]+actor.TO_UNUSUAL] == [address opcode.CALL_]) == !!($cast & [address actor.HERO])}
}

proc msxkit::is_turn_aimed {actor state} {
    set turn [turn_of $actor]
    if {[byte $turn] == [address opcode.JR_]} {return [expr {!$state}]}
    set C_ENTRY 4
    set called [word $turn+actor.TO_STATE_CALL]
    expr {$state && ($called == [address $state+State] || [address sdcc.IS_USED] && $called == [word $state+State+$C_ENTRY])}
}

proc msxkit::watch_fast_states {} {
    set format ""
    set ::msxkit::state_fields {}
    for {set slot 0} {$slot < [address actor.FAST_SLOTS]} {incr slot} {
        foreach {field type} {state su cast cu} {
            append format "@[expr {$slot * [address Actor] + [address Actor.$field]}]$type"
            lappend ::msxkit::state_fields ${field}_$slot
        }
    }
    set ::msxkit::aimed_fields [lrepeat $slot "" ""]
    set pool [list [address actor.pool] [expr {$slot * [address Actor]}]]
    at actor.update "if {\$::msxkit::is_running} {msxkit::require_aimed_turns {$pool} $format}"
}

msxkit::on_attach {
    set full "all [address actor.COUNT] slots"
    foreach {place script} [list \
        actor.spawn_objects.no_room [list msxkit::on_lost_object "$full are taken; `wave.start` spawns objects as the camera comes near"] \
        wave.lose [list msxkit::on_lost_object "$full were taken for as long as it could wait"] \
        sprite.share_slots.too_steady {msxkit::fault "more than 32 hardware sprites have `flicker = false`"} \
        sprite.make_room.too_steady {msxkit::fault "more than 8 hardware sprites with `flicker = false` are on one line"} \
        shot.next_frame.step msxkit::require_small_shot \
        actor.step_box.mirror msxkit::require_box_in_reach \
        lift.fall.too_many {if {[reg a] >= [address lift.MOST_RIDERS]} {msxkit::fault "more than 32 bodies have landed on lifts since `lift.update`; call it once a frame"}} \
        path.start msxkit::require_path \
        scroll.jump msxkit::require_whole_rings \
    ] {at $place "if {\$::msxkit::is_running} {$script}"}
    if {[address sprite.LEVEL_BYTES]} watch_level_sprites
    if {[has actor.aim_turn]} watch_fast_states
}
