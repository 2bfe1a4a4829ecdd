# Puts a new build in the place of the one that is running. tools/emu/swap.rs writes the calls.

namespace eval msxkit {
    # The address of the picture on the screen, or `level`; and the address of the song that was loaded last.
    variable showing ""
    variable song ""
}

msxkit::on_attach {
    at level.draw {set ::msxkit::showing level}
    at screen.load_picture {set ::msxkit::showing [reg hl]}
    at screen.clear {set ::msxkit::showing ""}
    at music.play {set ::msxkit::song [reg hl]}
    at start.entry {set ::msxkit::song ""}
}

proc msxkit::take_build {image description} {
    replace_medium $image
    attach $description
    set ::msxkit::reported {}
}

proc msxkit::start_anew {image description why {level ""}} {
    if {$level eq ""} {set level $::msxkit::chosen_level}
    on_game_end
    take_build $image $description
    boot_into [expr {$level in [levels] ? $level : ""}]
    say "restarted: $why"
}

# `runs` are pairs of an offset and hex digits.
proc msxkit::patch {debuggable place runs} {
    foreach {offset digits} $runs {debug write_block $debuggable [address $place+$offset] [binary decode hex $digits]}
}

proc msxkit::is_loaded {label loaded} {
    expr {$loaded eq [address $label]}
}

# `changes` is a dict of what differs: see Changes in tools/emu/swap.rs.
proc msxkit::swap {image description summary changes} {
    if {!$::msxkit::is_running || [catch between_frames]} {
        return [start_anew $image $description "the game was not waiting for frames"]
    }
    set level [current_level]
    set new_level [expr {[dict exists $changes levels $level] ? [dict get $changes levels $level] : ""}]
    if {[lindex $new_level 0] eq "shape" && ![has go_to_level]} {
        return [start_anew $image $description "the level's size or objects have changed" $level]
    }
    set song [lsearch -inline [lmap label [dict get $changes songs] {address $label}] $::msxkit::song]
    if {$song ne ""} {
        set was_playing [byte music.is_playing]
        call music.stop
    }
    if {[has sprite.forget_patterns]} {call sprite.forget_patterns}
    take_build $image $description
    patch memory memory.PROGRAM [dict get $changes program]
    if {[current_scene] ne ""} {patch memory scene.start [dict get $changes scenes [current_scene]]}
    if {[has cache.used]} {foreach count {cache.used cache.last} {set_word $count 0}}
    if {[dict get $changes texts] && [has text.reload]} {call text.reload}
    swap_sprites $level [dict get $changes sprites]
    swap_art $changes
    if {$level ne ""} {swap_level $level {*}$new_level}
    # A level that has started again may have chosen a song by itself.
    if {$song ne "" && ![byte music.is_playing]} {
        call music.play hl $song
        if {!$was_playing} {call music.stop}
    }
    say "swapped in: $summary"
}

# Only the bytes that differ are written, so that text on a picture or on the bar stays.
proc msxkit::swap_art {changes} {
    dict for {place runs} [dict get $changes resident] {patch VRAM $place $runs}
    if {[has sprite.begin]} {call sprite.forget_colours}
    set palettes [dict get $changes palettes]
    dict for {label picture} [dict get $changes pictures] {
        if {![is_loaded $label $::msxkit::showing]} continue
        lassign $picture old new runs
        patch VRAM vram.SCREEN $runs
        set palettes [dict create $old $new]
    }
    set present [binary encode hex [debug read_block memory [address vdp.palette] 32]]
    if {[dict exists $palettes $present]} {set_palette [dict get $palettes $present]}
}

proc msxkit::swap_sprites {level sprites} {
    if {[dict exists $sprites always]} {patch memory sprite.tables [list 0 [dict get $sprites always]]}
    if {![dict exists $sprites levels.$level.sprites] || ![has sprite.loaded]} return
    patch memory memory.PROGRAM_LIMIT [list -[address text.BYTES+sprite.LEVEL_BYTES] [dict get $sprites levels.$level.sprites]]
    set_word sprite.loaded [word levels.$level+sprite.ENTRY]
}

proc msxkit::set_palette {digits} {
    patch memory vdp.palette [list 0 $digits]
    call vdp.send_palette
}

proc msxkit::swap_level {name {depth ""} {tile_runs {}}} {
    set TILE_SECTOR 6
    if {[llength $tile_runs] && [has slide.put_tiles_back]} {call slide.put_tiles_back}
    patch VRAM vram.TILES $tile_runs
    set_word level.loaded_tiles [word levels.$name+$TILE_SECTOR]
    if {$depth eq ""} return
    if {$depth eq "shape" && $::msxkit::showing eq "level"} {return [enter_level $name]}
    if {$depth ne "tiles"} {reload_cells $name}
    if {$::msxkit::showing eq "level"} {call level.draw}
}

# `level.load` also moves the camera, sets the palette and may save the game, none of which is wanted.
proc msxkit::reload_cells {name} {
    set palette [binary encode hex [debug read_block memory [address vdp.palette] 32]]
    set kept [dict create camera.x [word camera.x] camera.y [word camera.y]]
    if {[has save.on_new_level]} {
        dict set kept save.on_new_level.length [word save.on_new_level.length]
        set_word save.on_new_level.length 0
    }
    call level.load hl levels.$name
    dict for {place value} $kept {set_word $place $value}
    set_palette $palette
}
