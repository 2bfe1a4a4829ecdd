# Looks after a game that a person is playing. Whatever takes time runs as a job, one after another, in a coroutine.
# msxkit sends jobs as numbered files, and reads what is added to `said`.

namespace eval msxkit {
    variable jobs {}
    variable next_file 0
    variable is_busy 0
    variable reported {}
    variable ERROR_SECONDS 8
    variable error_timer ""
}

proc msxkit::say {text} {
    append_to said $text
}

# openMSX's `message` would repeat the text in the terminal, and from version 20 on opens a dialog.
proc msxkit::show_error {text} {
    if {[osd exists msxkit_error]} {osd destroy msxkit_error}
    # openMSX's own lights are on the left, and its menu is above.
    osd create rectangle msxkit_error -scaled true -x 36 -y 16 -z 5 -w 280 -rgba 0x900000d8 -clip true
    osd create text msxkit_error.text -x 3 -y 2 -size 7 -rgba 0xffffffff -wrap word -wrapw -6 -text $text
    # Without a renderer, text has no size.
    catch {osd configure msxkit_error -h [expr {[lindex [osd info msxkit_error.text -query-size] 1] + 4}]}
    after cancel $::msxkit::error_timer
    set ::msxkit::error_timer [after realtime $::msxkit::ERROR_SECONDS {osd destroy msxkit_error}]
}

# Each place is reported once, and the game goes on.
proc msxkit::fault {why {place ""}} {
    if {[dict exists $::msxkit::reported [reg pc]]} return
    dict set ::msxkit::reported [reg pc] 1
    set report "$why\n[whereabouts $place]"
    say "error: [string map {\n "\n       "} $report]"
    show_error $report
}

proc msxkit::guarded {args} {
    if {[catch {uplevel #0 $args} why]} {say "error: $why"}
}

proc msxkit::later {args} {
    lappend ::msxkit::jobs $args
    return
}

# A job runs as fast as the computer can, so that nobody waits for the emulated drive.
proc msxkit::run_job {job} {
    set ::msxkit::is_busy 1
    set settings [list $::throttle $::mute]
    lassign {off on} ::throttle ::mute
    if {[catch {uplevel #0 $job} why]} {say "error: $why"}
    lassign $settings ::throttle ::mute
    set ::msxkit::is_busy 0
}

proc msxkit::poll {} {
    variable jobs
    after realtime 0.02 msxkit::poll
    set path [file join $::msxkit::work $::msxkit::next_file.tcl]
    if {[file exists $path]} {
        incr ::msxkit::next_file
        later msxkit::include $path
    }
    if {!$::msxkit::is_busy && [llength $jobs]} {
        set jobs [lassign $jobs job]
        coroutine ::msxkit::running msxkit::run_job $job
    }
}

# A game that is slow to call `frame.wait`, or never does, is left to it.
proc msxkit::await_game {} {
    wait_for main 120
    catch {wait_for frame.wait 5}
}

proc msxkit::start {} {
    include_parts memory variables time scenes places medium levels texts actors shots checks limits battery swap console
    if {$::msxkit::is_own_machine} {include_parts cbios}
    # Older versions of openMSX have no symbols of their own.
    on_attach {catch {debug symbols load $::msxkit::symbol_file}}
    later msxkit::boot_into $::msxkit::chosen_level
    poll
}

after time 0 {msxkit::guarded msxkit::start}
