# Presses keys and moves joysticks.

namespace eval msxkit {
    # The keyboard's rows, from bit 0 up.
    variable KEY_ROWS {
        {0 1 2 3 4 5 6 7} {8 9 minus equals backslash bracket_left bracket_right semicolon}
        {quote backquote comma period slash dead a b} {c d e f g h i j} {k l m n o p q r} {s t u v w x y z}
        {shift ctrl graph caps code f1 f2 f3} {f4 f5 esc tab stop backspace select return}
        {space home insert delete left up down right}
    }
    variable JOYSTICK_PINS {up down left right fire1 fire2}
    variable joysticks {0 0}
}

proc msxkit::matrix_place {key} {
    set row 0
    foreach keys $::msxkit::KEY_ROWS {
        if {$key in $keys} {return [list $row [expr {1 << [lsearch -exact $keys $key]}]]}
        incr row
    }
    fail "there is no key $key; the keys are [join [concat {*}$::msxkit::KEY_ROWS] {, }]"
}

proc press {args} {
    foreach key $args {keymatrixdown {*}[msxkit::matrix_place $key]}
}

proc release {args} {
    foreach key $args {keymatrixup {*}[msxkit::matrix_place $key]}
}

# Holds one key, or a list of them, for exactly a number of the game's frames.
proc hold {keys count} {
    if {[reg pc] != $::msxkit::H_TIMI} {frames 1}
    press {*}$keys
    frames $count
    release {*}$keys
}

# Presses and releases each key in turn, slowly enough for a game at 30 frames a second to see it.
proc tap {args} {
    foreach key $args {
        hold $key 2
        frames 2
    }
}

# Sets what is held on joystick 1 or 2, as in `joystick 1 {left fire1}`.
proc joystick {number pins} {
    set bits 0
    foreach pin $pins {
        if {$pin ni $::msxkit::JOYSTICK_PINS} {fail "a joystick has no $pin; it has [join $::msxkit::JOYSTICK_PINS {, }]"}
        incr bits [expr {1 << [lsearch $::msxkit::JOYSTICK_PINS $pin]}]
    }
    lset ::msxkit::joysticks $number-1 $bits
    if {[info exists ::msxkit::joystick_watch]} return
    # openMSX's joysticks listen only to the host, so this changes what `in a,(PSG_READ)` gets from register 14.
    debug set_watchpoint write_io 0xA0 {} {set ::msxkit::psg_register $::wp_last_value}
    set ::msxkit::psg_register 0
    set ::msxkit::joystick_watch [debug set_watchpoint read_io 0xA2 {$::msxkit::psg_register == 14} {
        debug set_condition -once 1 {
            reg a [expr {[reg a] & ~[lindex $::msxkit::joysticks [expr {[debug read "PSG regs" 15] >> 6 & 1}]]}]
        }
    }]
}
