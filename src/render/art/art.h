/* All that code outside the renderer needs of a map's pictures. */
#pragma once

#include "render/art/art-check.h"
#include "render/art/decode.h"
#include "render/art/element-pictures.h"
#include "render/art/image-cache.h"
