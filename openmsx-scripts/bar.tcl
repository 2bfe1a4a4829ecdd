# Calls `msxkit::fault` when a frame has no status bar while an MSX2 scrolls sideways. The bar's interrupt is then the
# last of a chain, which breaks if one comes so late that the line for the next has passed.

namespace eval msxkit {
    variable is_bar_owed 0
    # The bar makes way for the BIOS and the disk. A VSYNC that had to wait for them comes in the middle of a frame.
    variable is_bar_excused 0
}

proc msxkit::on_frame_with_bar {} {
    set is_wanted [expr {[byte slide.is_active] && [byte screen.lines] == [address bar.TOP] && !$::msxkit::is_bar_excused}]
    if {$::msxkit::is_bar_owed && $is_wanted} {
        fault "a frame had no status bar, because interrupts were off for more than 1,000 cycles while the level scrolled"
    }
    set ::msxkit::is_bar_owed $is_wanted
    set ::msxkit::is_bar_excused 0
}

msxkit::on_attach {
    set ::msxkit::is_bar_owed 0
    at frame.interrupt.slide {if {$::msxkit::is_running} msxkit::on_frame_with_bar}
    at bar.interrupt.switch {set ::msxkit::is_bar_owed 0}
    foreach place {slide.on_suspend slide.on_resume slide.on_late slide.stop} {at $place {set ::msxkit::is_bar_excused 1}}
}
