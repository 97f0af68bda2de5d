#include "input/crossfader.h"

#include "input/look.h"
#include "settings/mix.h"
#include "settings/preset.h"

#include <math.h>

// A fader that trembles at the middle must not change the scene each time.
static const double SLACK = .05;

bool crossfader_load(Crossfader *fader, int side, const char *source, GError **error) {
    SettingsPatch preset;
    if (!preset_load(source, &preset, error)) return false;
    fader->looks[side] = preset_look(&preset).values;
    g_strlcpy(fader->names[side], source, sizeof fader->names[side]);
    return true;
}

void crossfader_move(Crossfader *fader, double position, const Settings *present, bool keeps_shapes,
                     EventSink sink) {
    fader->position = position;
    if (fabs(position - .5) > SLACK) fader->side = position > .5;
    SettingsPatch patch = patch_of_all(&fader->looks[fader->side], SETTING_MACHINE);
    if (keeps_shapes) patch = look_around_content(&patch);
    bool is_cut = false;
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        if (setting_can_move(id))
            settings_mix(&patch.values, &fader->looks[0], &fader->looks[1], id, (float)position);
        else if (patch.has[id])
            is_cut |= !settings_agree(&patch.values, present, id);
    }
    // A background that turns pale turns glow into ink.
    is_cut |= colour_is_pale(patch.values.background) != colour_is_pale(present->background);
    if (is_cut) event_send(sink, &(Event){.kind = EVENT_FADE, .x = FADE_SECONDS});
    event_send_patch(sink, &patch);
}
