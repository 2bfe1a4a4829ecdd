# Commands for openMSX's console.

proc actors {{pattern *}} {
    set row "%-5s %5s %5s %7s %7s %6s  %-14s %s"
    set lines [lmap actor [msxkit::with_ram {msxkit::read_actors $pattern}] {
        dict with actor {format $row [format {$%04X} $address] $x $y $speed_x $speed_y $health $class $state}
    }]
    join [list [format $row "" x y speed_x speed_y health class state] {*}$lines] \n
}

proc shots {{pattern *}} {
    set row "%5s %5s %7s %7s  %-5s %s"
    set lines [lmap shot [msxkit::with_ram {msxkit::read_shots $pattern}] {dict with shot {format $row $x $y $speed_x $speed_y $side $kind}}]
    join [list [format $row x y speed_x speed_y side kind] {*}$lines] \n
}

proc show {place {count 0}} {
    if {$count} {return [join [lmap value [bytes $place $count] {format %02X $value}]]}
    if {[lindex [msxkit::c_place $place] 1] ne ""} {return [format {%s is at $%04X: %s} $place [address $place] [msxkit::value $place]]}
    set facts [format {%s is at $%04X: byte %d, word %d} $place [address $place] [byte $place] [word $place]]
    expr {[signed_word $place] < 0 ? "$facts or [signed_word $place]" : $facts}
}

# The game also comes back to this level when changed code restarts it.
proc go_to_level {name} {
    msxkit::require_level $name
    msxkit::later msxkit::enter_level [set ::msxkit::chosen_level $name]
}

proc msxkit::complete_label {args} {array names ::msxkit::symbols}
proc msxkit::complete_level {args} {levels}

set_help_text actors "actors ?PATTERN?: lists the actors, or those whose state or class matches"
set_help_text shots "shots ?PATTERN?: lists the shots, or those whose kind or side matches"
set_help_text show "show LABEL ?COUNT?: reads a variable, or some bytes. Also: set_byte LABEL VALUE, set_word LABEL VALUE"
set_help_text levels "levels: lists the game's levels"
set_help_text current_scene "current_scene: names the scene that is in RAM"
set_help_text go_to_level "go_to_level NAME: starts that level"
set_tabcompletion_proc go_to_level msxkit::complete_level
foreach command {show address byte word value set_byte set_word set_value} {set_tabcompletion_proc $command msxkit::complete_label}
