/* GTK 4.8 makes a tooltip as wide as so many Latin letters as it has characters, which folds even a Chinese
 * word of two. */
#pragma once

/* Makes every tooltip take one line, unless it is long. Call it once, after GTK has started. */
void piena_tooltips_widen (void);
