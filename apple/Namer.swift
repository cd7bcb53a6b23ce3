// Asks Apple's on-device model for a title and a slug.
// usage: earmark-foundation INSTRUCTIONS <PROMPT
// Prints two lines. Exits 69 where the model cannot run, and 1 on any other failure.
import Foundation
import FoundationModels

@main
struct Namer {
    static func main() async {
        guard CommandLine.arguments.count == 2 else {
            fail("usage: earmark-foundation INSTRUCTIONS <PROMPT", status: 64)
        }
        switch SystemLanguageModel.default.availability {
        case .available:
            break
        case .unavailable(.modelNotReady):
            fail("the model is not ready yet", status: 1)
        case .unavailable(let reason):
            fail("Apple Intelligence is unavailable: \(reason)", status: 69)
        }
        let prompt = String(decoding: FileHandle.standardInput.readDataToEndOfFile(), as: UTF8.self)
        do {
            let session = LanguageModelSession(instructions: CommandLine.arguments[1])
            // The limit leaves room for the JSON around the answer: a cut-off object throws.
            let options = GenerationOptions(temperature: 0, maximumResponseTokens: 160)
            let answer = try await session.respond(to: prompt, schema: schema(), options: options).content
            print(try answer.value(String.self, forProperty: "title"))
            print(try answer.value(String.self, forProperty: "slug"))
        } catch {
            fail("\(error)", status: 1)
        }
    }

    // Built at run time, because the Command Line Tools lack the @Generable macro.
    static func schema() throws -> GenerationSchema {
        let text = DynamicGenerationSchema(type: String.self)
        let name = DynamicGenerationSchema(
            name: "Name",
            properties: [
                .init(name: "title", description: "The title", schema: text),
                .init(name: "slug", description: "The English kebab-case slug", schema: text),
            ])
        return try GenerationSchema(root: name, dependencies: [])
    }

    static func fail(_ message: String, status: Int32) -> Never {
        FileHandle.standardError.write(Data((message + "\n").utf8))
        exit(status)
    }
}
