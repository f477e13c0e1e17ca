#include "judge/statement/terms.hpp"

#include <algorithm>
#include <map>

#include "judge/base/text/text.hpp"

namespace judge::statement {

std::string term(std::string_view english, std::string_view language) {
    static const std::map<std::string_view, std::string_view> terms{
        {"en",
         "Input|Output|Interaction|Scoring|Notes|Figure|Table|Sample input|Sample output|Time limit|"
         "Memory limit|Subtask|Points|Requires"},
        {"ar",
         "المدخلات|المخرجات|التفاعل|التقييم|ملاحظات|شكل|جدول|مثال الإدخال|مثال الإخراج|حد الوقت|"
         "حد الذاكرة|المسألة الجزئية|النقاط|تتطلب"},
        {"de",
         "Eingabe|Ausgabe|Interaktion|Bewertung|Hinweise|Abbildung|Tabelle|Beispieleingabe|Beispielausgabe|"
         "Zeitlimit|Speicherlimit|Teilaufgabe|Punkte|Setzt voraus"},
        {"es",
         "Entrada|Salida|Interacción|Puntuación|Notas|Figura|Tabla|Entrada de ejemplo|Salida de ejemplo|"
         "Límite de tiempo|Límite de memoria|Subtarea|Puntos|Requiere"},
        {"fr",
         "Entrée|Sortie|Interaction|Barème|Remarques|Figure|Tableau|Exemple d’entrée|Exemple de sortie|"
         "Limite de temps|Limite de mémoire|Sous-tâche|Points|Requiert"},
        {"it",
         "Input|Output|Interazione|Punteggio|Note|Figura|Tabella|Input di esempio|Output di esempio|"
         "Limite di tempo|Limite di memoria|Subtask|Punti|Richiede"},
        {"ru",
         "Входные данные|Выходные данные|Протокол взаимодействия|Система оценки|Примечание|Рис.|Таблица|"
         "Пример ввода|Пример вывода|Ограничение по времени|Ограничение по памяти|Подзадача|Баллы|"
         "Необходимые подзадачи"},
        {"sv",
         "Indata|Utdata|Interaktion|Poängsättning|Anmärkningar|Figur|Tabell|Exempelindata|Exempelutdata|"
         "Tidsgräns|Minnesgräns|Grupp|Poäng|Kräver"},
        {"zh", "输入|输出|交互|评分|说明|图|表|样例输入|样例输出|时间限制|内存限制|子任务|分值|依赖"}};
    static const std::vector<std::string> keys = split(terms.at("en"), "|");
    const auto translations = terms.find(language.substr(0, language.find('-')));
    const auto key = std::ranges::find(keys, english);
    if (translations == terms.end() || key == keys.end()) {
        return std::string(english);
    }
    return split(translations->second, "|").at(static_cast<std::size_t>(key - keys.begin()));
}

std::string language_of(const fs::path& file) {
    static const std::map<std::string, std::string> codes{
        {"arabic", "ar"},  {"chinese", "zh"},    {"french", "fr"},  {"german", "de"},
        {"italian", "it"}, {"portuguese", "pt"}, {"russian", "ru"}, {"spanish", "es"},
        {"swedish", "sv"}, {"ukrainian", "uk"},  {"polish", "pl"},  {"japanese", "ja"}};
    if (const std::string code = file.stem().extension(); code.size() > 2) {
        return code.substr(1);
    }
    // Polygon names the folder after the language, and CMS the file.
    for (const fs::path& name : {file.parent_path().filename(), file.stem()}) {
        if (const auto found = codes.find(name); found != codes.end()) {
            return found->second;
        }
    }
    return "en";
}

}  // namespace judge::statement
