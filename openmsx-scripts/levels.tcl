# Names the game's levels, and takes the game to one.

namespace eval msxkit {
    # For a game without a routine `go_to_level`: the level that is wanted, and the first one that the game asked for.
    variable wanted_level ""
    variable usual_level ""
}

proc levels {} {
    lmap label [lsort [array names ::msxkit::symbols -regexp {^levels\.\w+$}]] {string range $label 7 end}
}

# The name of the level that is loaded, or nothing.
proc current_level {} {
    if {$::msxkit::is_running && [msxkit::has level.current]} {msxkit::level_at [word level.current]}
}

proc msxkit::level_at {address} {
    foreach name [levels] {
        if {[address levels.$name] == $address} {return $name}
    }
}

proc msxkit::require_level {name} {
    if {$name ni [levels]} {error "there is no level $name; the levels are [join [levels] {, }]"}
}

proc msxkit::on_level_load {} {
    variable wanted_level
    variable usual_level
    if {$wanted_level ni [levels]} return
    if {$usual_level eq ""} {set usual_level [level_at [reg hl]]}
    if {$usual_level eq [level_at [reg hl]]} {reg hl [address levels.$wanted_level]}
}

# Starts the game from power-on, at a level if one is named.
proc msxkit::boot_into {name} {
    set ::msxkit::usual_level ""
    set ::msxkit::wanted_level [expr {[has go_to_level] ? "" : $name}]
    restart
    if {$name ne "" && [has go_to_level]} {enter_level $name}
}

proc msxkit::enter_level {name} {
    require_level $name
    if {![has go_to_level] || !$::msxkit::is_running} {return [boot_into $name]}
    between_frames
    reg sp [expr {[address memory.TOP] - 2}]
    reg hl [address levels.$name]
    jump go_to_level
    wait_for level.load 60
    wait_for frame.wait 60
}

proc go_to_level {name} {msxkit::enter_level $name}

msxkit::on_attach {at level.load msxkit::on_level_load}
