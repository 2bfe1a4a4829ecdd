# What every start of openMSX has. msxkit has set the variables of its namespace that the scripts do not.

# The checks are settings, and must not end up in the user's.
set save_settings_on_exit false

# From version 20 on, openMSX's only renderer needs OpenGL, and aborts on SDL's dummy driver.
if {[array get env SDL_VIDEODRIVER] eq "SDL_VIDEODRIVER dummy" && "SDL" ni [lindex [openmsx_info setting renderer] 2]} {
    set renderer none
}

namespace eval msxkit {
    variable library [file dirname [info script]]
    # Whether the loader has finished and the game has not yet ended.
    variable is_running 0
    # Scripts that set breakpoints from the game's symbols, and the breakpoints.
    variable attachments {}
    variable breakpoints {}
}

# openMSX's Tcl comes without these.
proc tcl::mathfunc::min {args} {lindex [lsort -real $args] 0}
proc tcl::mathfunc::max {args} {lindex [lsort -real $args] end}

proc msxkit::include {path} {
    uplevel #0 [list source -encoding utf-8 $path]
}

# The parts' commands move into this namespace and leave aliases, so that a game's scripts can take their names
# without breaking the rest.
proc msxkit::include_parts {args} {
    # openMSX loads its own commands on first use, and fails to if a script has taken one of their names.
    foreach command {{peek 0} {reg a} {vdpreg 0} {getcolor 0} {get_selected_slot 0}} {{*}$command}
    set known [info procs ::*]
    foreach part $args {include [file join $::msxkit::library $part.tcl]}
    foreach name [info procs ::*] {
        if {$name in $known || [namespace origin $name] ne $name} continue
        rename $name ::msxkit$name
        interp alias {} $name {} ::msxkit$name
    }
}

# Adds a line to a file that msxkit reads.
proc msxkit::append_to {name text} {
    set file [open [file join $::msxkit::work $name] a]
    fconfigure $file -encoding utf-8 -translation lf
    puts $file $text
    close $file
}

# msxkit holds the other end of stdin, so it closes however msxkit ends.
proc msxkit::end_with_msxkit {} {
    after realtime 0.1 msxkit::end_with_msxkit
    if {![catch {fconfigure stdin -blocking 0; read stdin}] && [eof stdin]} exit
}
after realtime 0.1 msxkit::end_with_msxkit

proc msxkit::has {label} {
    info exists ::msxkit::symbols($label)
}

# Runs a script in this namespace now, and again whenever another build takes the game's place.
proc msxkit::on_attach {script} {
    lappend ::msxkit::attachments $script
    apply [list {} $script ::msxkit]
}

# For `on_attach`: as `whenever`, if the game has the place.
proc msxkit::at {place script} {
    if {[string is integer $place] || [has $place]} {remember [list debug remove_bp [whenever $place $script]]}
}

proc msxkit::remember {removal} {
    lappend ::msxkit::breakpoints $removal
}

# Takes the symbols, lines and checks of another build.
proc msxkit::attach {description} {
    foreach removal $::msxkit::breakpoints {{*}$removal}
    set ::msxkit::breakpoints {}
    include $description
    foreach script $::msxkit::attachments {apply [list {} $script ::msxkit]}
}
