; Everything that the game says.
        MODULE words

; Two lines for `dialog.show`
        MACRO SAY first?, second?
        DB first?, 0, second?, 0, 0
        ENDM

new_game:       DZ "NEW GAME"
continue:       DZ "CONTINUE"

shore:          DZ "Ember Shore"
cave:           DZ "Cinder Cave"
tower:          DZ "Lighthouse"

locked:         SAY "The door is locked.", "There must be a key."
paused:         SAY "SPACE: play on", "ESC: back to the title"
protected:      SAY "Disk is write-protected.", "Your game is not saved."
not_saved:      SAY "The disk gave an error.", "Your game is not saved."

; By the `text` property of a sign's trigger
signs:  DW .east, .cave, .bushes, .way, .key, .rest, .fork, .king
.east:          SAY "The lighthouse is dark!", "Go east, over the bridge."
.cave:          SAY "CINDER CAVE", "Keep it locked."
.bushes:        SAY "SPACE swings your sword.", "Try the bushes down south."
.way:           SAY "This way to the light.", "Mind the spikes."
.key:           SAY "The key lies east,", "past the bat."
.rest:          SAY "A sword stops a fireball.", "The tower is above."
.fork:          SAY "Gems to the west,", "the key to the east."
.king:          SAY "Beware the Cinder King!", "When he gapes, stand back."

story:          DZ "The flame burns again,"
                DZ "and the ships come home."
                DZ "THE END"
                DB 0

        ENDMODULE
