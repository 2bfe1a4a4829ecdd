# Shows a picture, requires it to be as it was the first time, and gives how often the drive was asked.
proc reads_for {name} {
    set ::reads 0
    call screen.load_picture hl pictures.$name
    set picture [zlib crc32 [pixels]]
    if {![info exists ::seen($name)]} {set ::seen($name) $picture}
    expect_eq $picture $::seen($name) "the picture $name"
    return $::reads
}

test "two pictures fit the spare 64 KB, and a third pushes the first out" {
    whenever medium.transfer {incr ::reads}
    set first [reads_for p0]
    expect {$first > 10 && [reads_for p1] == $first && $::seen(p0) != $::seen(p1)}
    set again [expr {$::given(has_mapper) ? 0 : $first}]
    expect_eq [lmap name {p0 p1 p2 p2 p1} {reads_for $name}] [list $again $again $first $again $again]
    expect {[reads_for p0] > 0}
}
