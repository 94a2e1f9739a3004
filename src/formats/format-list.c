/* The list of formats. It stands alone because the formats call format.c for the palettes that a map names.
 */
#include "formats/cocos/cocos.h"
#include "formats/flare/flare.h"
#include "formats/format.h"
#include "formats/native/native.h"
#include "formats/tiled/tiled.h"

static const PienaFormat *const formats[] = {
  &piena_native_format, &piena_tmx_format, &piena_tmj_format, &piena_flare_format, &piena_cocos_format, NULL,
};

const PienaFormat *const *
piena_formats (void)
{
  return formats;
}
