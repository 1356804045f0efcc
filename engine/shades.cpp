#include "engine/shades.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <vector>

#include "engine/text.h"

namespace trails {
namespace {

struct Named {
  std::uint32_t rgb;
  std::string_view words;
};

/// The first twelve were searched for within each name, so that every pair stays apart with
/// protanopia, deuteranopia and tritanopia. A test holds them to it.
constexpr auto kNamed = std::to_array<Named>({
    {0xb83a1b,
     "red rojo roja rouge rot rosso rossa vermelho rood röd rød czerwony kırmızı красный "
     "אדום أحمر احمر 红 红色 紅色 赤 빨강"},
    {0xffdf45,
     "yellow amarillo amarilla jaune gelb giallo gialla amarelo geel gul żółty sarı жёлтый желтый "
     "צהוב أصفر اصفر 黄 黄色 黃色 노랑"},
    {0xa6aaa2,
     "gray grey gris grau grigio grigia cinza cinzento grijs grå szary gri серый אפור رمادي "
     "灰 灰色 회색"},
    {0x0fa156,
     "green verde vert verte grün gruen groen grön grøn grønn zielony yeşil зелёный зеленый "
     "ירוק أخضر اخضر 绿 绿色 綠色 緑 초록"},
    {0x3f6fe6,
     "blue azul bleu bleue blau blu blauw blå niebieski mavi синий כחול أزرق ازرق 蓝 蓝色 藍色 青 "
     "파랑"},
    {0x621d8e,
     "purple violet morado morada púrpura violeta violette violett lila viola roxo paars lilla "
     "fioletowy mor фиолетовый סגול بنفسجي 紫 紫色 보라"},
    {0xe18414,
     "orange naranja anaranjado arancione laranja oranje oransje pomarańczowy turuncu оранжевый "
     "כתום برتقالي 橙 橙色 オレンジ 주황"},
    {0xeef7f0,
     "white blanco blanca blanc blanche weiß weiss bianco bianca branco wit vit hvid hvit biały "
     "beyaz белый לבן أبيض ابيض 白 白色 하양"},
    {0xde8ccb, "pink rosa rosado rose roze różowy pembe розовый ורוד وردي 粉色 粉红色 ピンク 분홍"},
    {0x6dd5fe, "cyan aqua cian celeste ciano azzurro błękitny голубой תכלת سماوي 水色"},
    {0x6c342a,
     "brown marrón marron café brun braun marrone marrom castanho bruin brązowy kahverengi "
     "коричневый חום بني 棕色 茶色 갈색"},
    {0x242636,
     "black negro negra noir noire schwarz nero nera preto zwart svart sort czarny siyah чёрный "
     "черный שחור أسود اسود 黑 黑色 黒 검정"},
    {0xf0e2c0, "beige cream ivory"},
    {0xff7f50, "coral"},
    {0xdc143c, "crimson scarlet"},
    {0xd4af37, "gold golden"},
    {0x4b0082, "indigo"},
    {0xc3b091, "khaki tan"},
    {0xc3a6e0, "lavender lilac mauve"},
    {0x9be02a, "lime"},
    {0xd0209b, "magenta fuchsia"},
    {0x800020, "maroon burgundy"},
    {0x14246e, "navy"},
    {0x808000, "olive"},
    {0xfa8072, "salmon"},
    {0xcdd1d6, "silver"},
    {0x008080, "teal"},
    {0x40e0d0, "turquoise turquesa türkis"},
});
constexpr std::string_view kLighter = "light pale claro clair hell chiaro licht בהיר فاتح";
constexpr std::string_view kDarker = "dark oscuro escuro foncé dunkel scuro donker כהה غامق داكن";

/// Of undyed cloth, in an order that keeps the first few far apart.
constexpr std::array<std::uint32_t, kMaxColors> kPlainTones{0xd9c7a6, 0x7d7263, 0xab9c85, 0xf3e9d6,
                                                            0x5c544a, 0xc2b196, 0x948773, 0xe6d8be};

int channel(Shade shade, int shift) { return static_cast<int>((shade.rgb >> shift) & 0xff); }

/// `percent` of the way to white or, if it is negative, to black.
Shade toned(Shade shade, int percent) {
  Shade result;
  for (const int shift : {16, 8, 0}) {
    const int from = channel(shade, shift);
    const int to = from + (percent > 0 ? 255 - from : from) * percent / 100;
    result.rgb |= static_cast<std::uint32_t>(to) << shift;
  }
  return result;
}

std::optional<Shade> shadeOfWord(const std::string& word) {
  static const auto shades = [] {
    std::map<std::string, Shade> all;
    for (const Named& named : kNamed)
      for (const std::string& each : split(named.words, ' ')) all[each] = {named.rgb};
    return all;
  }();
  const auto found = shades.find(word);
  return found == shades.end() ? std::nullopt : std::optional(found->second);
}

/// Takes one of `prefixes` off a word, as in "dark" or "darkred", and says whether it did.
bool strip(std::string& word, std::string_view prefixes) {
  for (const std::string& prefix : split(prefixes, ' '))
    if (word == prefix || (word.starts_with(prefix) && shadeOfWord(word.substr(prefix.size())))) {
      word.erase(0, prefix.size());
      return true;
    }
  return false;
}

}  // namespace

std::optional<Shade> shadeNamed(std::string_view name) {
  std::string spaced(name);
  if (const std::optional<Shade> whole = shadeOfWord(spaced)) return whole;
  std::ranges::replace_if(
      spaced, [](char each) { return each == '-' || each == '_' || (each >= '0' && each <= '9'); },
      ' ');
  std::optional<Shade> first;
  int percent = 0;
  for (std::string& word : split(spaced, ' ')) {
    if (strip(word, kLighter)) percent = 45;
    if (strip(word, kDarker)) percent = -40;
    if (!first) first = shadeOfWord(word);
  }
  return first ? std::optional(toned(*first, percent)) : std::nullopt;
}

std::optional<Shade> parseShade(std::string_view text) {
  if (!text.starts_with('#')) return shadeNamed(text);
  std::string digits;
  for (const char digit : text.substr(1)) digits.append(text.size() == 4 ? 2 : 1, digit);
  Shade shade;
  const char* end = digits.data() + digits.size();
  if (digits.size() != 6 || std::from_chars(digits.data(), end, shade.rgb, 16).ptr != end)
    return std::nullopt;
  return shade;
}

std::string describe(Shade shade) { return fmt::format("#{:06x}", shade.rgb); }

bool isDark(Shade shade) {
  return 299 * channel(shade, 16) + 587 * channel(shade, 8) + 114 * channel(shade, 0) <= 140'000;
}

std::array<Shade, kMaxColors> shadesOf(const Palette& palette) {
  std::vector<Shade> taken;
  for (const Palette::Entry& entry : palette.entries)
    if (entry.shade) taken.push_back(*entry.shade);
  std::array<Shade, kMaxColors> shades{};
  std::size_t plain = 0;
  for (std::size_t index = 0; index < palette.entries.size(); ++index) {
    const Palette::Entry& entry = palette.entries[index];
    if (entry.shade) {
      shades[index] = *entry.shade;
      continue;
    }
    const std::optional<Shade> named = shadeNamed(entry.name);
    const Shade wanted = named ? *named : Shade{kPlainTones[plain++]};
    // Two names of one colour, such as "gray" and "grey", keep its hue and differ in tone.
    for (const int percent : {0, 35, -30, 60, -55, 18, -15, 78}) {
      shades[index] = toned(wanted, isDark(wanted) ? percent : -percent);
      if (std::ranges::count(taken, shades[index]) == 0) break;
    }
    taken.push_back(shades[index]);
  }
  return shades;
}

}  // namespace trails
