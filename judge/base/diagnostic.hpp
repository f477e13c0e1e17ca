#pragma once

#include <exception>
#include <stdexcept>
#include <string>
#include <utility>

namespace judge {

// What is wrong, where, and how to mend it.
struct Diagnostic {
    std::string code;
    std::string message;
    std::string hint;
    std::string file{};
    int line = 0;  // counted from 1; 0 stands for the whole file

    // "file:line: message"
    std::string located_message() const {
        if (file.empty()) {
            return message;
        }
        return file + (line > 0 ? ":" + std::to_string(line) : "") + ": " + message;
    }
};

class DiagnosedError : public std::runtime_error {
public:
    explicit DiagnosedError(Diagnostic diagnostic)
        : std::runtime_error(diagnostic.located_message()), diagnostic_(std::move(diagnostic)) {}

    const Diagnostic& diagnostic() const { return diagnostic_; }

private:
    Diagnostic diagnostic_;
};

// Something that the user brought cannot be used.
class InputError : public DiagnosedError {
public:
    using DiagnosedError::DiagnosedError;
};

// The machine or one of a package's programs failed. Never a contestant's fault.
class JudgeError : public DiagnosedError {
public:
    using DiagnosedError::DiagnosedError;
};

// Unwinds work whose stop was requested. Not a std::exception, so that no handler takes it for a failure.
struct Cancelled {};

// A diagnostic for any failure, with a remedy for the common ones of the machine.
Diagnostic diagnose(const std::exception& error);
// The same as one sentence.
std::string cause_and_remedy(const std::exception& error);

}  // namespace judge
